// A card for each agent. Where this plays the steps in agents.json, a real page would take events.
import { Face } from './face.mjs';

const LABELS = {
  idle: 'Idle',
  listening: 'Listening',
  thinking: 'Thinking',
  working: 'Working',
  waiting_user: 'Needs you',
  speaking: 'Speaking',
  success: 'Done',
  error: 'Failed',
};
const TALLIES = {
  busy: ['listening', 'thinking', 'working', 'speaking'],
  waiting: ['waiting_user'],
  failed: ['error'],
  done: ['success'],
  idle: ['idle'],
};
// A screen reader is told only of these.
const URGENT = ['waiting_user', 'error'];
const CHOSEN_SECONDS = 10;

const dark = matchMedia('(prefers-color-scheme: dark)');
const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
const element = (id) => document.getElementById(id);
const cards = [];
let isPaused = false;

class Card {
  constructor(agent) {
    this.agent = agent;
    this.nextStep = 0;
    this.item = element('card').content.firstElementChild.cloneNode(true);
    this.item.querySelector('h2').textContent = agent.role;
    this.menu = this.item.querySelector('select');
    this.menu.setAttribute('aria-label', `State of ${agent.role}`);
    this.menu.append(...Object.entries(LABELS).map(([state, label]) => new Option(label, state)));
    this.menu.addEventListener('change', () =>
      this.take({ state: this.menu.value, seconds: CHOSEN_SECONDS, task: 'As you asked' }),
    );
    element('agents').append(this.item);
    this.face = new Face(this.item.querySelector('canvas'));
  }

  loadFace() {
    this.face.load(`${dark.matches ? 'dark' : 'light'}/${this.agent.id}.lottie`);
  }

  showFace() {
    this.face.show(this.state, isPaused || reducedMotion.matches);
  }

  take({ state, seconds, task }) {
    this.state = this.menu.value = this.item.dataset.state = state;
    this.secondsLeft = seconds;
    this.item.querySelector('p').textContent = task;
    if (URGENT.includes(state)) element('alerts').textContent = `${this.agent.role}: ${task}`;
    this.showFace();
    summarize();
  }

  takeNextStep() {
    const { steps } = this.agent;

    this.take(steps[this.nextStep++ % steps.length]);
  }

  tick() {
    // A menu must not change while it is being used.
    if (document.activeElement !== this.menu && --this.secondsLeft === 0) this.takeNextStep();
  }
}

function summarize() {
  element('summary').textContent = Object.entries(TALLIES)
    .map(([words, states]) => [cards.filter((card) => states.includes(card.state)).length, words])
    .filter(([count]) => count > 0)
    .map((tally) => tally.join(' '))
    .join(' · ');
}

function start(agents) {
  cards.push(...agents.map((agent) => new Card(agent)));
  for (const card of cards) {
    card.loadFace();
    card.takeNextStep();
    dark.addEventListener('change', () => card.loadFace());
    reducedMotion.addEventListener('change', () => card.showFace());
  }
  element('pause').addEventListener('click', () => {
    isPaused = !isPaused;
    element('pause').textContent = isPaused ? 'Play' : 'Pause';
    cards.forEach((card) => card.showFace());
  });
  setInterval(() => isPaused || cards.forEach((card) => card.tick()), 1000);
}

fetch('agents.json')
  .then((response) => response.json())
  .then(start);

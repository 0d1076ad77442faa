// Compares what a player shows with what Mien draws.
import { distance } from './pictures.mjs';
import { PLAYERS } from './players.mjs';

// Of 255. A mean is over a whole picture, and a local difference is that of its worst block.
export const BARS = { mean: 2, local: 100, 'half mean': 2, 'half local': 100, seam: 0.5 };

// The cases that are known to be over a bar, and how far they may be. docs/web.md has the reasons.
const EXCEPTIONS = [
  { option: 'dot', players: ['lottie-web', 'svg'], bars: { mean: 3.6, 'half mean': 3.6 } },
  { option: 'soft', players: ['rlottie'], bars: { mean: 3.2 } },
  { option: 'line', players: ['rlottie'], bars: { mean: 3 } },
  { option: 'curious', players: ['rlottie'], bars: { local: 120 } },
  { option: 'arriving', players: Object.keys(PLAYERS), bars: { 'half local': 230 } },
  { option: 'scripts-1', players: Object.keys(PLAYERS), bars: { 'half local': 160 } },
];

function barOf(measure, name, options) {
  const known = EXCEPTIONS.find((it) => it.players.includes(name) && options.includes(it.option));

  return (known && known.bars[measure]) || BARS[measure];
}

// Frames of a clip: every nth, each with the time half-way to the next, and the very end.
function chooseFrames(clip, player, every) {
  const frames = [];

  for (let frame = 0; frame < clip.count; frame += every) {
    frames.push(frame);
    if (!player.hasOnlyWholeFrames && clip.at(frame + 1)) frames.push(frame + 0.5);
  }
  return [...frames, clip.count - (player.hasOnlyWholeFrames ? 1 : 0.05)];
}

// Gives the worst of each measure in BARS: its value, its frame, and the two pictures.
export async function compare(players, name, clip, every = 1) {
  const { side, rate } = clip.recording;
  const path = clip.recording.pathFor(name);
  const frames = chooseFrames(clip, PLAYERS[name], every);
  // The second time round shows that an SVG repeats.
  const start = clip.loops ? clip.count / rate : 0;
  const pictures = await players.play(
    name,
    { path, side, rate, start },
    frames.map((frame) => clip.first + frame),
  );
  const end = pictures.pop();
  const worst = {};

  function note(measure, value, frame, pair) {
    const bar = barOf(measure, name, clip.options);

    if (!worst[measure] || value > worst[measure].value)
      worst[measure] = { value, frame, pair, bar };
  }

  pictures.forEach((picture, index) => {
    const frame = frames[index];
    const prefix = Number.isInteger(frame) ? '' : 'half ';
    // Between two frames, a file may hold either of them.
    const candidates = (prefix ? [frame, frame - 0.5, frame + 0.5] : [frame])
      .map((time) => clip.at(time))
      .filter(Boolean);

    for (const [measure, value] of Object.entries(distance(picture, ...candidates)))
      note(prefix + measure, value, frame, [candidates[0], picture]);
  });

  // How much more the picture changes at the join than Mien's own does.
  if (clip.loops) {
    const step = distance(clip.at(clip.count - 1), clip.at(0)).mean;

    note('seam', Math.max(distance(end, pictures[0]).mean - step, 0), clip.count, [
      pictures[0],
      end,
    ]);
  }
  return worst;
}

export const overBars = (worst) => Object.keys(worst).filter((it) => worst[it].value > worst[it].bar);

// Such as "mean 0.41 @12".
export function describe(worst, measure) {
  const { value, frame } = worst[measure];

  return `${measure} ${value.toFixed(BARS[measure] > 10 ? 0 : 2)}${measure === 'seam' ? '' : ` @${frame}`}`;
}

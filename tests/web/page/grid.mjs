// Shows many frames of one file side by side, so that one screenshot takes them all.
/* global lottie */
import { DotLottie } from '/node_modules/@lottiefiles/dotlottie-web/dist/index.js';

DotLottie.setWasmUrl('/node_modules/@lottiefiles/dotlottie-web/dist/dotlottie-player.wasm');

function event(player, success, failure) {
  return new Promise((resolve, reject) => {
    player.addEventListener(success, resolve);
    player.addEventListener(failure, () => reject(new Error('the player refused the file')));
  });
}

// Each opens a file, and gives a function that shows a frame in a cell.
const PLAYERS = {
  async 'lottie-web'({ url }) {
    const container = document.createElement('div');
    const player = lottie.loadAnimation({ container, path: url, renderer: 'svg', autoplay: false });

    player.addEventListener('error', (error) => console.error(String(error.nativeError)));
    await event(player, 'DOMLoaded', 'data_failed');
    return {
      show(cell, frame) {
        player.goToAndStop(frame, true);

        const copy = container.firstChild.cloneNode(true);

        // Without its transform, a copy needs no layer of its own.
        copy.style.transform = '';
        cell.replaceChildren(copy);
      },
      close: () => player.destroy(),
    };
  },

  async 'dotlottie-web'({ url, side }) {
    const newCanvas = () =>
      Object.assign(document.createElement('canvas'), { width: side, height: side });
    const canvas = new OffscreenCanvas(side, side);
    const player = new DotLottie({ canvas, src: url });

    await event(player, 'load', 'loadError');
    return {
      show(cell, frame) {
        const context = (cell.firstChild || cell.appendChild(newCanvas())).getContext('2d');

        // It refuses a time after its last frame.
        player.setFrame(Math.min(frame, player.totalFrames - 1));
        context.clearRect(0, 0, side, side);
        context.drawImage(canvas, 0, 0);
      },
      close: () => player.destroy(),
    };
  },

  async svg({ url, rate, start }) {
    const text = await (await fetch(url)).text();
    const original = new DOMParser().parseFromString(text, 'image/svg+xml').documentElement;

    if (original.querySelector('parsererror')) throw new Error('the file is not XML');
    return {
      show(cell, frame) {
        const svg = cell.firstChild || cell.appendChild(document.importNode(original, true));

        svg.pauseAnimations();
        svg.setCurrentTime(start + frame / rate);
      },
      close() {},
    };
  },
};

let player, cells;

window.grid = {
  async open(name, file, count) {
    const opened = await PLAYERS[name](file);

    if (player) player.close();
    player = opened;
    document.body.style.setProperty('--side', `${file.side}px`);
    document.body.replaceChildren();
    // A shadow root keeps each copy's ids to itself.
    cells = Array.from({ length: count }, () =>
      document.body.appendChild(document.createElement('div')).attachShadow({ mode: 'open' }),
    );
  },

  show: (frames) => frames.forEach((frame, index) => player.show(cells[index], frame)),
};

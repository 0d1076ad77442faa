// Runs a dotLottie file's state machine on a clock that only the test moves.
import * as reader from '/node_modules/@dotlottie/dotlottie-js/dist/index.browser.js';
import { DotLottie } from '/node_modules/@lottiefiles/dotlottie-web/dist/index.js';

DotLottie.setWasmUrl('/node_modules/@lottiefiles/dotlottie-web/dist/dotlottie-player.wasm');

const TICK_MS = 20;

let player, onTick;
let now = 0;

window.requestAnimationFrame = (callback) => {
  onTick = callback;
  return 1;
};

function tick(milliseconds) {
  now += milliseconds;
  onTick(now);
}

window.machine = {
  // What the makers' library finds in a file. It throws if a state machine breaks the schema.
  async inspect(url) {
    const bytes = new Uint8Array(await (await fetch(url)).arrayBuffer());
    const { stateMachines } = await new reader.DotLottie().fromArrayBuffer(bytes.buffer);

    return {
      ...(await reader.validateDotLottie(bytes)),
      initial: (await reader.getManifest(bytes)).initial,
      inputs: stateMachines.map(({ inputs }) => inputs),
    };
  },

  async open(src, side) {
    const canvas = document.querySelector('canvas');

    canvas.style.width = canvas.style.height = `${side}px`;
    player = new DotLottie({ canvas, src, stateMachineId: 'mien' });
    await new Promise((resolve, reject) => {
      player.addEventListener('stateMachineStart', resolve);
      player.addEventListener('stateMachineError', ({ error }) => reject(new Error(error)));
      player.addEventListener('loadError', ({ error }) => reject(error));
    });
    tick(0);
  },

  // Each step is a value for the input, or seconds to play for.
  play(...steps) {
    for (const step of steps) {
      if (typeof step === 'string') player.stateMachineSetStringInput('state', step);
      else for (let left = Math.round((step * 1000) / TICK_MS); left > 0; left--) tick(TICK_MS);
    }
    return { state: player.stateMachineGetCurrentState(), frame: player.currentFrame };
  },
};

// A character on a canvas, from a file of `mien animate --states`.
import { DotLottie } from './player/index.js';

// By default the player fetches this from another site.
DotLottie.setWasmUrl('player/dotlottie-player.wasm');

export class Face {
  constructor(canvas) {
    this.player = new DotLottie({ canvas, renderConfig: { autoResize: true, devicePixelRatio } });
    this.player.addEventListener('ready', () => this.load(this.src));
    this.player.addEventListener('load', () => this.show(this.state, this.isStill));
  }

  load(src) {
    this.src = src;
    this.player.stateMachineStop();
    this.player.load({ src });
  }

  show(state, isStill) {
    const { player } = this;

    Object.assign(this, { state, isStill });
    if (!player.isLoaded) return;

    if (isStill) {
      // A state's marker starts with its still.
      player.stateMachineStop();
      player.setMarker(state);
      // Only a player that is playing can stop, which goes there and draws.
      player.play();
      player.stop();
      return;
    }
    if (!player.isStateMachineRunning) {
      player.stateMachineLoad('mien');
      player.stateMachineStart();
    }
    player.stateMachineSetStringInput('state', state);
  }
}

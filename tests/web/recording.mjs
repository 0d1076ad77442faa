// The vector files that some options of `mien animate` give, and Mien's own frames of the same.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import { cutSheet } from './pictures.mjs';
import { PLAYERS } from './players.mjs';
import { load, mien, newFolder } from './project.mjs';

const MAX_FPS = 120;

// The options without those of these names, each of which has a value.
function without(options, ...names) {
  return options.filter(
    (option, index) => !names.includes(option.split('=')[0]) && !names.includes(options[index - 1]),
  );
}

// A run of a file's frames, which Mien draws with these options.
class Clip {
  constructor(recording, name, first, count, options) {
    Object.assign(this, { recording, name, first, count, options });
    this.loops = options.includes('--loop');
    // Mien's frames to each of the file's.
    this.density = 2 * recording.rate <= MAX_FPS ? 2 : 1;
  }

  async draw() {
    const { rate, side } = this.recording;
    const sheet = await mien(
      'animate',
      ...without(this.options, '--fps', '--duration'),
      '--fps',
      rate * this.density,
      '--duration',
      this.count / rate,
      '--format',
      'png',
      '-o',
      '-',
    );

    this.pictures = await cutSheet(sheet, side, this.count * this.density);
  }

  // Mien's picture at a frame of the clip, which may be half-way. There is none after the end.
  at(frame) {
    return this.pictures[(this.loops ? frame % this.count : frame) * this.density];
  }
}

let validator;

export class Recording {
  static async write(options) {
    const folder = newFolder();
    const hasStates = options.some((option) => /^--states(=|$)/.test(option));
    const paths = { json: join(folder, 'animation.json') };
    const other = hasStates ? 'lottie' : 'svg';

    paths[other] = join(folder, `animation.${other}`);
    for (const path of Object.values(paths)) await mien('animate', ...options, '-o', path);
    return new Recording(options, paths);
  }

  constructor(options, paths) {
    const { fr, w, op, markers } = JSON.parse(readFileSync(paths.json));
    const loopOf = ({ cm, tm, dr }) =>
      new Clip(this, cm, tm, dr, [
        ...without(options, '--states', '--state'),
        '--state',
        cm,
        '--loop',
      ]);

    Object.assign(this, { paths, rate: fr, side: w });
    this.players = Object.keys(PLAYERS).filter((name) => this.pathFor(name));
    this.clips = paths.lottie
      ? markers.filter(({ cm }) => !/-(in|out)$/.test(cm)).map(loopOf)
      : [new Clip(this, '', 0, op, options)];
  }

  pathFor(player) {
    return PLAYERS[player].formats.map((format) => this.paths[format]).find(Boolean);
  }

  read(format) {
    return readFileSync(this.paths[format]);
  }

  // The specification allows other properties than its own, and players need some, such as `v`.
  schemaErrors() {
    const specs = load('@lottie-animation-community/lottie-specs/src/validator-node.js');

    validator =
      validator ||
      new specs.LottieValidator(load('ajv/dist/2020').Ajv2020, load(specs.get_schema_path()));
    return validator
      .validate(String(this.read('json')))
      .filter(({ warning }) => warning !== 'property')
      .map(({ path, message }) => `${path}: ${message}`);
  }
}

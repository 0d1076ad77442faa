// What `./dev players` runs.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';

import { Browser } from './browser.mjs';
import { allCases, coreStates, list } from './cases.mjs';
import { BARS, compare, describe, overBars } from './compare.mjs';
import { writeStrips } from './pictures.mjs';
import { PLAYERS, Players } from './players.mjs';
import { Recording } from './recording.mjs';
import { MAX_BYTES, isTooLarge, measureSizes, sentSize } from './sizes.mjs';

const USAGE = `\
Usage: ./dev players [--player NAME] [--every N] [--strips FOLDER] [GROUP... | OPTION...]
       ./dev players --sizes

Plays vector animations in real players, and compares them with Mien's own frames. It takes every
case, some groups of them, or the one that options of 'mien animate' give.

  --player NAME    Only one of: ${Object.keys(PLAYERS).join(' ')}
  --every N        Only every Nth frame
  --strips FOLDER  Write the worst frames, a row for each measure: Mien's, the player's, and the
                   difference
  --sizes          Instead, measure the files of every shape in every core state

Each figure is the worst difference, of 255, and its frame. A '!' marks one that is over its bar.

  mean   Over the picture (bar: ${BARS.mean})
  local  Over the worst block, of 32 by 32 blocks (bar: ${BARS.local})
  half   Half-way between frames, from Mien's picture then or at either frame
  seam   How much more a loop changes at its join than Mien's does (bar: ${BARS.seam})`;

function parseArguments(args) {
  const settings = { player: '', every: '1', strips: '', rest: [] };

  while (args.length > 0) {
    const word = args.shift();

    if (['--player', '--every', '--strips'].includes(word)) settings[word.slice(2)] = args.shift();
    else settings.rest.push(word);
  }
  if (settings.player !== '' && !PLAYERS[settings.player])
    throw new Error(`there is no player '${settings.player}'`);
  if (!/^[1-9]\d*$/.test(settings.every)) throw new Error('--every needs a whole number');
  return settings;
}

async function chooseCases(words) {
  if (words.some((word) => word.startsWith('-'))) return [words];

  const groups = await allCases();

  return (words.length > 0 ? words : Object.keys(groups)).flatMap((name) => {
    if (groups[name]) return groups[name];
    throw new Error(`there is no group '${name}'; there are: ${Object.keys(groups).join(' ')}`);
  });
}

const quote = (word) => (/^[\w./,=-]+$/.test(word) ? word : `'${word}'`);
const kB = (bytes) => `${(bytes / 1000).toFixed(1)} kB`;

// The worst of each measure in all cases, by player.
const overall = {};

function printRow(label, worst) {
  const over = overBars(worst);
  const cells = Object.keys(BARS).map((measure) =>
    (worst[measure] ? (over.includes(measure) ? '!' : ' ') + describe(worst, measure) : '').padEnd(
      measure.length + 13,
    ),
  );

  console.log(`  ${label.padEnd(14)}${cells.join('')}`.trimEnd());
}

// Returns whether it passed.
async function checkClip(players, name, clip, { every, strips }, number) {
  const worst = await compare(players, name, clip, Number(every));
  const record = overall[name] || (overall[name] = {});

  printRow(name, worst);
  for (const [measure, { value, frame, bar }] of Object.entries(worst))
    if (!record[measure] || value > record[measure].value) record[measure] = { value, frame, bar };
  if (strips) {
    mkdirSync(strips, { recursive: true });
    await writeStrips(
      join(strips, `${[number, clip.name, name].filter(Boolean).join('-')}.png`),
      Object.keys(BARS)
        .filter((measure) => worst[measure])
        .map((measure) => worst[measure].pair),
    );
  }
  return overBars(worst).length === 0;
}

function complain(error) {
  console.log(`  !${error.message.trim()}`);
  return false;
}

async function checkCase(players, options, settings, number) {
  const recording = await Recording.write(options);
  const names = recording.players.filter((name) => [name, ''].includes(settings.player));
  const sizes = Object.entries(recording.paths).map(
    ([format, path]) => `${format} ${kB(sentSize(path))}`,
  );
  const errors = recording.schemaErrors();
  const results = [errors.length === 0];

  if (names.length === 0) throw new Error(`${settings.player} plays none of these files`);
  console.log(
    `  compressed: ${sizes.join(', ')}; schema: ` +
      (errors.length > 0 ? `!${errors.length} faults, such as ${errors[0]}` : 'valid'),
  );
  for (const clip of recording.clips) {
    if (clip.name) console.log(`  marker ${clip.name}`);
    await clip.draw();
    for (const name of names)
      results.push(await checkClip(players, name, clip, settings, number).catch(complain));
  }
  return results.every(Boolean);
}

async function checkSizes() {
  const states = await coreStates();
  const all = [];

  for (const shape of await list('shapes'))
    all.push(...(await measureSizes(['--shape', shape], states)));
  for (const [format, limit] of Object.entries(MAX_BYTES)) {
    const sizes = all.filter((it) => it.format === format).sort((a, b) => b.bytes - a.bytes);

    console.log(
      `${format}: ${sizes.filter(isTooLarge).length} of ${sizes.length} reach ${kB(limit)}; ` +
        `median ${kB(sizes[sizes.length >> 1].bytes)}, ` +
        `largest ${kB(sizes[0].bytes)} (${sizes[0].options.join(' ')})`,
    );
  }
  if (all.some(isTooLarge)) throw new Error('some files are too large');
}

async function main(args) {
  if (args.includes('--help')) return console.log(USAGE);
  if (args.join() === '--sizes') return checkSizes();

  const settings = parseArguments(args);
  const cases = await chooseCases(settings.rest);
  const browser = await Browser.launch();
  const players = await Players.open(browser);
  const failed = [];

  for (const [index, options] of cases.entries()) {
    console.log(`${index + 1}: ${options.map(quote).join(' ')}`);
    if (!(await checkCase(players, options, settings, index + 1).catch(complain)))
      failed.push(index + 1);
  }
  await browser.close();

  if (cases.length > 1) {
    console.log(`The worst of ${cases.length} cases:`);
    for (const [name, worst] of Object.entries(overall)) printRow(name, worst);
  }
  if (failed.length > 0) throw new Error(`${failed.length} failed: ${failed.join(' ')}`);
}

main(process.argv.slice(2)).catch((error) => {
  console.error(`players: ${error.message}`);
  process.exit(1);
});

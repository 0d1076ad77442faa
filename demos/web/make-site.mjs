// Usage: node make-site.mjs MIEN NODE_MODULES FOLDER [OPTION...]
// Fills a folder with the page, the player, and each agent's face for a light and a dark page.
// The options are for `mien animate`.
import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';

const [script, mien, modules, folder, ...options] = process.argv.slice(1);

cpSync(join(script, '../site'), folder, { recursive: true });
for (const name of ['index.js', 'dotlottie-player.wasm'])
  cpSync(join(modules, '@lottiefiles/dotlottie-web/dist', name), join(folder, 'player', name));

async function writeFaces(theme) {
  mkdirSync(join(folder, theme), { recursive: true });
  for (const { id, look } of JSON.parse(readFileSync(join(folder, 'agents.json')))) {
    const face = ['--look', look, '--theme', theme, '--size', '144', '--states', 'core'];
    const path = join(folder, theme, `${id}.lottie`);

    await promisify(execFile)(mien, ['animate', ...face, ...options, '-o', path]);
  }
}

Promise.all(['light', 'dark'].map(writeFaces)).catch((error) => {
  console.error(error.message);
  process.exit(1);
});

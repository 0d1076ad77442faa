// Where the checkout, the build and the npm packages are.
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';

export const SOURCE = resolve(process.argv[1], '../../..');
export const BUILD = resolve(process.env.MIEN_BUILD_ROOT || join(SOURCE, 'build-test'));
export const MIEN = join(BUILD, 'src/cli/mien');
export const PACKAGES = join(BUILD, 'players/node_modules');
export const SCRATCH = mkdtempSync(join(tmpdir(), 'mien-test-'));

process.on('exit', () => rmSync(SCRATCH, { recursive: true }));

export const load = createRequire(`${PACKAGES}/`);

export const newFolder = () => mkdtempSync(`${SCRATCH}/`);

// Gives the standard output as a buffer.
export async function run(program, args, options = {}) {
  const settings = { encoding: 'buffer', maxBuffer: Infinity, ...options };

  return (await promisify(execFile)(program, args, settings)).stdout;
}

export const mien = (...args) => run(MIEN, args.map(String));

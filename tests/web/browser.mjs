// Chromium, and a server on the loopback address for its pages.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join, relative } from 'node:path';

import { PACKAGES, SCRATCH, SOURCE, load, newFolder, run } from './project.mjs';

const HOST = '127.0.0.1';
const FOLDERS = { node_modules: PACKAGES, page: join(SOURCE, 'tests/web/page'), scratch: SCRATCH };
const TYPES = {
  '.css': 'text/css',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

async function serve(request, response) {
  const [, folder, ...names] = new URL(request.url, `http://${HOST}`).pathname.split('/');

  try {
    const path = join(FOLDERS[folder], ...names);
    const body = await readFile(path);

    response.writeHead(200, { 'Content-Type': TYPES[extname(path)] || 'application/octet-stream' });
    response.end(body);
  } catch (error) {
    response.writeHead(folder === 'favicon.ico' ? 204 : 404).end();
  }
}

export const urlOf = (scratchFile) => `/scratch/${relative(SCRATCH, scratchFile)}`;

export class Browser {
  static async launch(...flags) {
    const self = new Browser();

    self.server = createServer(serve).listen(0, HOST);
    await once(self.server, 'listening');
    self.server.unref();
    self.origin = `http://${HOST}:${self.server.address().port}`;
    self.chromium = await load('playwright-core').chromium.launch({
      executablePath: String(await run('sh', ['-c', 'command -v chromium'])).trim(),
      env: { PATH: process.env.PATH, HOME: newFolder() },
      args: [
        '--disable-gpu',
        // No other host can be reached.
        '--no-proxy-server',
        `--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE ${HOST}`,
        ...flags,
      ],
    });
    return self;
  }

  // The page gathers its errors, failed requests included, in `problems`.
  async newPage(options = {}) {
    const page = await this.chromium.newPage({ baseURL: this.origin, ...options });

    page.problems = [];
    page.on('pageerror', (error) => page.problems.push(error.message));
    page.on('console', (line) => line.type() === 'error' && page.problems.push(line.text()));
    return page;
  }

  async close() {
    await this.chromium.close();
    this.server.close();
  }
}

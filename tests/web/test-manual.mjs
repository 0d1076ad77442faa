// Runs the pages in docs/web.md as they are written, each on the file of the command before it.
/* global player */
import assert from 'node:assert/strict';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';

import { urlOf } from './browser.mjs';
import { frames, isOneOf, screenshot, until } from './expect.mjs';
import { distance } from './pictures.mjs';
import { MIEN, PACKAGES, SOURCE, newFolder, run } from './project.mjs';

const SIDE = 128;

async function waitForLoop(page, state, seconds) {
  const element = page.getByRole('img', { name: 'The agent' });
  const loop = await frames(SIDE, seconds, '--key', 'agent-42', '--state', state, '--loop');
  let first;

  await until(`it shows ${state}`, async () =>
    isOneOf((first = await screenshot(element, SIDE)), loop),
  );
  await until('it moves', async () => distance(await screenshot(element, SIDE), first).mean > 0);
}

// By the file that the example reads.
const CHECKS = {
  'agent.svg': (page) => waitForLoop(page, 'thinking', 4),
  'agent.lottie': (page) => waitForLoop(page, 'thinking', 4),

  async 'agent.json'(page) {
    await waitForLoop(page, 'thinking', 2);

    const played = await page.evaluate(
      () =>
        new Promise((resolve) => {
          const names = [];

          player.addEventListener('segmentStart', ({ firstFrame }) => {
            names.push(player.markers.find(({ time }) => time === firstFrame).payload.name);
            if (names.length === 4) resolve([...names]);
          });
          player.setSpeed(20);
          // It asks during the loop, so that the next marker is the way out.
          wanted = 'success'; // eslint-disable-line no-undef
        }),
    );

    assert.deepEqual(played, ['thinking-out', 'success-in', 'success', 'success']);
  },
};

export async function testManual(browser) {
  const manual = readFileSync(join(SOURCE, 'docs/web.md'), 'utf8');
  const blocks = (language) =>
    manual
      .split(`\`\`\`${language}\n`)
      .slice(1)
      .map((it) => it.split('```')[0]);
  const [commands, pages] = ['sh', 'html'].map(blocks);
  const folder = newFolder();

  assert.equal(pages.length, Object.keys(CHECKS).length);
  symlinkSync(PACKAGES, join(folder, 'node_modules'));
  for (const [index, [file, check]] of Object.entries(CHECKS).entries()) {
    await test(`the manual's page for ${file}`, async () => {
      const path = join(folder, 'index.html');
      const env = { ...process.env, PATH: `${dirname(MIEN)}:${process.env.PATH}` };
      const page = await browser.newPage({ viewport: { width: 2 * SIDE, height: 2 * SIDE } });

      await run('sh', ['-ec', commands[index]], { cwd: folder, env });
      writeFileSync(path, `<!doctype html>${pages[index]}`);
      await page.goto(urlOf(path));
      await check(page);
      assert.deepEqual(page.problems, []);
      await page.close();
    });
  }
}

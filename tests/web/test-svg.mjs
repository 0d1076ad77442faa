// An animated SVG plays with no script, and holds its still where it should.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { Browser, urlOf } from './browser.mjs';
import { frames, isOneOf, screenshot, still, until } from './expect.mjs';
import { cutSheet } from './pictures.mjs';
import { mien, newFolder, run } from './project.mjs';

const SIDE = 128;
const LOOK = ['--key', 'agent-42', '--state', 'thinking', '--color', 'blue'];
// It plays once, and is red soon after its start, so one look at a later time tells if it played.
const SCRIPT = '[{"at": 0.02, "color": "red"}]';
const SECONDS = 0.6;
// Appears when that is over, whatever the reader prefers.
const CLOCK = `<svg xmlns="http://www.w3.org/2000/svg" width="${SIDE}" height="${SIDE}">
  <rect width="0" height="9"><set attributeName="width" to="9" begin="${SECONDS}s"/></rect></svg>`;

// Gives the pictures of the file in an <img> and inlined, after its end.
async function watch(browser, url) {
  // The browser's own preference holds, since an emulated one does not reach into an <img>.
  const page = await browser.newPage({ reducedMotion: null });

  await page.goto(url);
  await until('the clock runs out', async () =>
    (await screenshot(page.locator('#clock'), SIDE)).some(Boolean),
  );

  const pictures = {
    image: await screenshot(page.locator('#image'), SIDE),
    inlined: await screenshot(page.locator('body > svg'), SIDE),
  };

  assert.deepEqual(page.problems, []);
  await page.close();
  return pictures;
}

export async function testSvg(browser) {
  const folder = newFolder();
  const [script, svg, html] = ['script.json', 'agent.svg', 'index.html'].map((name) =>
    join(folder, name),
  );

  writeFileSync(script, SCRIPT);
  await mien('animate', ...LOOK, '--script', script, '--duration', SECONDS, '-o', svg);
  writeFileSync(join(folder, 'clock.svg'), CLOCK);
  writeFileSync(
    html,
    `<!doctype html><body style="display: flex; align-items: start">
    <img id="image" src="agent.svg">${readFileSync(svg)}<img id="clock" src="clock.svg">`,
  );

  const stills = [await still(SIDE, ...LOOK)];
  const ending = (await frames(SIDE, SECONDS, ...LOOK, '--script', script)).slice(-10);

  await test('an SVG plays in an <img> and inlined', async () => {
    for (const [how, picture] of Object.entries(await watch(browser, urlOf(html))))
      assert.ok(isOneOf(picture, ending) && !isOneOf(picture, stills), how);
  });

  await test('an SVG holds its still under reduced motion', async () => {
    const calm = await Browser.launch('--force-prefers-reduced-motion');
    const pictures = await watch(calm, urlOf(html)).finally(() => calm.close());

    for (const [how, picture] of Object.entries(pictures)) assert.ok(isOneOf(picture, stills), how);
  });

  await test('an SVG is its still in librsvg', async () => {
    const [picture] = await cutSheet(await run('rsvg-convert', [svg]), SIDE);

    assert.ok(isOneOf(picture, stills));
  });
}

// Drives demos/web, on a clock that moves only when it is told to.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { urlOf } from './browser.mjs';
import { frames, isOneOf, readCanvas, still, until } from './expect.mjs';
import { distance } from './pictures.mjs';
import { MIEN, PACKAGES, SOURCE, newFolder, run } from './project.mjs';

const SIDE = 144;
// Short loops are quick to write.
const SECONDS = 0.4;

export async function testDashboard(browser) {
  const folder = newFolder();

  await run(process.execPath, [
    join(SOURCE, 'demos/web/make-site.mjs'),
    MIEN,
    PACKAGES,
    folder,
    '--duration',
    String(SECONDS),
  ]);

  const agents = JSON.parse(readFileSync(join(folder, 'agents.json')));
  const { role, look, steps } = agents[0];
  const page = await browser.newPage({ viewport: { width: 960, height: 720 } });
  const card = page.getByRole('listitem').first();
  const menu = page.getByRole('combobox', { name: `State of ${role}` });
  const face = () => readCanvas(card.locator('canvas'));
  const loopOf = (state) => frames(SIDE, SECONDS, '--look', look, '--state', state, '--loop');
  const stillOf = (state, ...options) => still(SIDE, '--look', look, '--state', state, ...options);

  // Gives the pictures on the way.
  async function playUntil(what, pictures) {
    const film = [];

    await until(what, async () => {
      await page.clock.runFor(50);
      film.push(await face());
      return isOneOf(film[film.length - 1], pictures);
    });
    return film;
  }

  async function assertHolds() {
    const before = await face();

    await page.clock.runFor(200);
    assert.equal(distance(await face(), before).mean, 0);
  }

  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3600000);
  await page.goto(urlOf(join(folder, 'index.html')));
  // This holds the first agent in its state.
  await menu.focus();

  await test('the dashboard shows each agent in its first state', async () => {
    await playUntil('the first face is in its state', await loopOf(steps[0].state));
    for (const agent of agents) {
      const item = page
        .getByRole('listitem')
        .filter({ has: page.getByRole('heading', { name: agent.role }) });

      await until(`${agent.role} is drawn`, async () =>
        (await readCanvas(item.locator('canvas'))).some(Boolean),
      );
    }
    assert.match(await card.innerText(), new RegExp(steps[0].task));
  });

  await test('a face blends to the state that is picked, and an urgent one is announced', async () => {
    const [before, after] = [await loopOf(steps[0].state), await loopOf('error')];

    await menu.selectOption('Failed');
    assert.equal(await page.getByRole('status').innerText(), `${role}: As you asked`);
    assert.match(await page.locator('#summary').innerText(), /1 failed/);

    const film = await playUntil('it has failed', after);

    assert.ok(
      film.some((picture) => !isOneOf(picture, [...before, ...after])),
      'it jumped',
    );
  });

  await test('a state that is picked during a blend is not lost', async () => {
    await menu.selectOption('Done');
    await page.clock.runFor(50);
    await menu.selectOption('Working');
    await playUntil('it works', await loopOf('working'));
  });

  await test('under reduced motion, faces are stills that follow the state and the scheme', async () => {
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await menu.selectOption('Thinking');
    await playUntil('it is a still', [await stillOf('thinking')]);
    await assertHolds();

    const loaded = page.waitForResponse(/dark\/.*\.lottie/);
    const [light, dark] = [await face(), await stillOf('thinking', '--theme', 'dark')];

    await page.emulateMedia({ colorScheme: 'dark' });
    await loaded;
    await until('it is dark', async () => {
      await page.clock.runFor(10);

      const picture = await face();

      return isOneOf(picture, [dark]) && distance(picture, dark).mean < distance(light, dark).mean;
    });
    await assertHolds();
  });

  await test('the agents follow their script unless it is paused', async () => {
    await page.getByRole('button', { name: 'Pause' }).press('Enter');
    await page.clock.runFor(20000);
    assert.equal(await menu.inputValue(), 'thinking');

    await page.getByRole('button', { name: 'Play' }).press('Enter');
    await page.clock.runFor(10000);
    assert.equal(await menu.inputValue(), steps[1].state);
  });

  await test('faces move again, and hold when paused', async () => {
    const before = await face();

    await page.emulateMedia({ reducedMotion: 'no-preference' });
    await menu.focus();
    await until('it moves', async () => {
      await page.clock.runFor(50);
      return distance(await face(), before).mean > 0;
    });
    await page.getByRole('button', { name: 'Pause' }).press('Enter');
    await assertHolds();
  });

  await test('the dashboard fits a phone, and has had no error', async () => {
    await page.setViewportSize({ width: 320, height: 568 });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
    assert.deepEqual(page.problems, []);
  });
  await page.close();
}

// Gets pictures of a file's frames from real players.
/* global grid */
import { join } from 'node:path';

import { urlOf } from './browser.mjs';
import { cutSheet } from './pictures.mjs';
import { BUILD, run } from './project.mjs';

export const PLAYERS = {
  'lottie-web': { formats: ['json'] },
  'dotlottie-web': { formats: ['lottie', 'json'] },
  rlottie: { formats: ['json'], hasOnlyWholeFrames: true },
  svg: { formats: ['svg'] },
};

// More cells would take longer to fill than they save in screenshots.
const GRID_PX = 896;

async function playInRlottie({ path, side }, frames) {
  const pixels = await run(join(BUILD, 'tests/web/rlottie-frames'), [path, ...frames.map(String)]);
  const size = side * side * 4;

  if (pixels.length !== frames.length * size) throw new Error(`its frames are not ${side} px wide`);
  return frames.map((_, index) => pixels.subarray(index * size, (index + 1) * size));
}

export class Players {
  static async open(browser) {
    const self = new Players();

    self.page = await browser.newPage();
    await self.page.goto('/page/grid.html');
    // Playwright's own screenshots are compressed slowly.
    self.session = await self.page.context().newCDPSession(self.page);
    await self.session.send('Emulation.setDefaultBackgroundColorOverride', {
      color: { r: 0, g: 0, b: 0, a: 0 },
    });
    return self;
  }

  // `file` has a path, a side in pixels, a frame rate, and for an SVG the start in seconds.
  async play(name, file, frames) {
    if (name === 'rlottie') return playInRlottie(file, frames);

    const { page } = this;
    const columns = Math.max(Math.floor(GRID_PX / file.side), 1);
    const count = Math.min(columns * columns, frames.length);
    const sheets = [];

    await page.setViewportSize({ width: columns * file.side, height: columns * file.side });
    await page.evaluate(
      (args) => grid.open(...args),
      [name, { ...file, url: urlOf(file.path) }, count],
    );
    for (let first = 0; first < frames.length; first += count) {
      const shown = frames.slice(first, first + count);

      await page.evaluate((frames) => grid.show(frames), shown);

      const { data } = await this.session.send('Page.captureScreenshot', {
        optimizeForSpeed: true,
      });

      sheets.push(cutSheet(Buffer.from(data, 'base64'), file.side, shown.length));
    }
    if (page.problems.length > 0) throw new Error(page.problems.splice(0)[0]);
    return (await Promise.all(sheets)).flat();
  }
}

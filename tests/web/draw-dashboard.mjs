// Usage: node draw-dashboard.mjs FILE
// Takes docs/pictures/web.png of demos/web: a light page beside a dark phone.
import { join } from 'node:path';

import { Browser, urlOf } from './browser.mjs';
import { MIEN, PACKAGES, SOURCE, load, newFolder, run } from './project.mjs';

const HEIGHT = 770;
const VIEWS = [
  { width: 900, colorScheme: 'light' },
  { width: 390, colorScheme: 'dark' },
];
const SCALE = 1.5;

const areFacesDrawn = () =>
  document.querySelector('canvas') &&
  [...document.querySelectorAll('canvas')].every((canvas) =>
    canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean),
  );

async function main(path) {
  const folder = newFolder();
  const layers = [];
  let left = 0;

  await run(process.execPath, [join(SOURCE, 'demos/web/make-site.mjs'), MIEN, PACKAGES, folder]);

  const browser = await Browser.launch();

  for (const { width, colorScheme } of VIEWS) {
    const page = await browser.newPage({
      viewport: { width, height: HEIGHT },
      deviceScaleFactor: SCALE,
      colorScheme,
      reducedMotion: 'reduce',
    });

    // The agents stay at their first steps.
    await page.addInitScript(() => (window.setInterval = () => 0));
    await page.goto(urlOf(join(folder, 'index.html')));
    await page.waitForFunction(areFacesDrawn);
    layers.push({ input: await page.screenshot(), left, top: 0 });
    left += width * SCALE;
  }
  await browser.close();
  await load('sharp')({
    create: { width: left, height: HEIGHT * SCALE, channels: 3, background: 'white' },
  })
    .composite(layers)
    .png({ palette: true, dither: 0 })
    .toFile(path);
}

main(process.argv[2]);

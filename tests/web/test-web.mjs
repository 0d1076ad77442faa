// The suite `web`. Its parts share one browser, and can be named as arguments.
import { existsSync } from 'node:fs';

import { Browser } from './browser.mjs';
import { PACKAGES } from './project.mjs';
import { testDashboard } from './test-dashboard.mjs';
import { testManual } from './test-manual.mjs';
import { testPlayers } from './test-players.mjs';
import { testStates } from './test-states.mjs';
import { testSvg } from './test-svg.mjs';

const PARTS = {
  players: testPlayers,
  svg: testSvg,
  states: testStates,
  manual: testManual,
  dashboard: testDashboard,
};
const SKIPPED = 77;

async function main(names) {
  const browser = await Browser.launch();

  try {
    for (const name of names) await PARTS[name](browser);
  } finally {
    await browser.close();
  }
}

if (!existsSync(PACKAGES)) {
  console.log("the players are not installed; './dev test' installs them");
  process.exit(SKIPPED);
}
main(process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS));

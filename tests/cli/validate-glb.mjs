// validate-glb.mjs FOLDER FILE...: prints the errors and warnings that Khronos's validator, which is
// installed in FOLDER, has for some files.
import { readFileSync } from 'fs';
import { createRequire } from 'module';

const [folder, ...paths] = process.argv.slice(2);
const validator = createRequire(`${folder}/`)('gltf-validator');
const WARNING = 1;

for (const path of paths) {
  validator.validateBytes(new Uint8Array(readFileSync(path)), { maxIssues: 0 }).then((report) => {
    for (const { severity, code, pointer, message } of report.issues.messages) {
      if (severity <= WARNING) console.log(`${path}: ${code} at ${pointer}: ${message}`);
    }
  });
}

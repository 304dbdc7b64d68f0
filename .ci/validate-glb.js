// Fails if Khronos's validator has an error or a warning for any file on the command line.
const { readFileSync } = require("node:fs");
const { validateBytes } = require("gltf-validator");

/** @param {string} path @returns {Promise<void>} */
async function validate(path) {
  const { issues } = await validateBytes(new Uint8Array(readFileSync(path)));
  console.log(`${path}: ${issues.numErrors} errors, ${issues.numWarnings} warnings`);
  if (issues.numErrors + issues.numWarnings > 0) {
    console.log(issues.messages);
    process.exitCode = 1;
  }
}

process.argv.slice(2).forEach(validate);

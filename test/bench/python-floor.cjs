// The least that checking one Python file costs: load the parser, the quickest way, and run it once.
require('node:v8').setFlagsFromString('--no-wasm-tier-up --no-wasm-dynamic-tiering --wasm-lazy-validation');
const { PositionEncoding, Workspace } = require('@astral-sh/ruff-wasm-nodejs');

const source = require('node:fs').readFileSync(process.argv[2], 'utf8');
process.exitCode = new Workspace({ lint: { select: [] } }, PositionEncoding.Utf16).check(source).length;

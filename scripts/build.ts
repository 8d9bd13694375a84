import { bundle } from './bundle.ts';
import { bundleViewer } from './bundle-viewer.ts';
import { writeDeclarations } from './declarations.ts';
import { generateFromSchemas } from './generate-from-schemas.ts';

await generateFromSchemas();
await bundleViewer();
await bundle();
// Tests need none, and it is the slowest step.
if (!process.argv.includes('--no-types')) writeDeclarations('server/engine/api/library.ts', 'dist/library.d.ts');

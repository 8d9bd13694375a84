import { bundle } from './bundle.ts';
import { bundleViewer } from './bundle-viewer.ts';
import { generateFromSchemas } from './generate-from-schemas.ts';

await generateFromSchemas();
await bundleViewer();
await bundle();

import type { ValidateOptions } from '../../check/validate/validate.ts';
import type { Host } from '../../base/host.ts';

/** `validate`'s `importTools` with this interpreter. What runs Python loads only when it is called. */
export function pythonImporter(python: string | undefined, host: Host): ValidateOptions['importTools'] {
  return async (project, tools) => (await import('./run-imports.ts')).runImports(project, tools, python, host);
}

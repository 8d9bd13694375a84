import { t } from '../../base/language.ts';
import type { ResourceType } from '../../model/resource-type.ts';
import { mainFileOf } from '../../model/layout.ts';
import { findLinkedFiles } from '../../model/readers/file-mentions.ts';
import { markdownReader } from '../../model/readers/markdown.ts';
import { readPython } from '../../model/readers/python.ts';
import { linkCheck } from '../rules/file-references.ts';
import { idCheck } from '../rules/ids.ts';
import { checkRelativeImports } from '../rules/imports.ts';
import { referenceCheck } from '../rules/reference-check.ts';
import { checkToolFunction } from '../rules/tools.ts';
import { prefetchPythonModule } from '../../syntax/script/parsers.ts';

export const tool: ResourceType = {
  label: 'Tool',
  files: [
    { name: 'tool.py', required: true, read: readPython },
    { name: 'README.md', required: true, read: markdownReader(findLinkedFiles) },
  ],
  checks: [
    idCheck,
    { label: () => t('function', '函数'), run: checkToolFunction },
    { label: () => t('relative imports', '相对导入'), run: checkRelativeImports },
    referenceCheck,
    linkCheck,
  ],
  prefetch(project, resource) {
    const text = project.store.text(mainFileOf(resource));
    if (text !== undefined) prefetchPythonModule(text);
  },
};

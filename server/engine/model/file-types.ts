import { byKind, type FileFormat, isSchemaKind, KINDS, RESOURCE_KINDS, type KindFile } from '../base/kinds.ts';
import type { FileReader } from './facts.ts';
import { findLinkedFiles } from './readers/file-mentions.ts';
import { readManifest } from './readers/manifest.ts';
import { markdownReader } from './readers/markdown.ts';
import { readGuide } from './readers/node-mentions.ts';
import { readPrompt } from './readers/prompt.ts';
import { readPython } from './readers/python.ts';
import { readSkill } from './readers/skill.ts';
import { readYamlFile } from './readers/yaml.ts';
import type { FileType } from './resource-type.ts';

const READERS: Record<FileFormat, FileReader> = {
  yaml: readYamlFile,
  frontmatter: readSkill,
  template: readPrompt,
  python: readPython,
  markdown: markdownReader(),
  guide: readGuide,
  manifest: readManifest,
  linking: markdownReader(findLinkedFiles),
};

/** The files that the format names for each kind, with their readers. */
export const FILE_TYPES = byKind(RESOURCE_KINDS, (kind) =>
  KINDS[kind].files.map(
    ({ name, format, optional }: KindFile, index): FileType => ({
      name,
      required: !optional,
      read: READERS[format],
      schema: index === 0 && isSchemaKind(kind) ? kind : undefined,
      isTemplate: format === 'template',
    }),
  ),
);

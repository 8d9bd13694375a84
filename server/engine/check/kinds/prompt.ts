import { readPrompt } from '../../model/readers/prompt.ts';
import type { ResourceType } from '../../model/resource-type.ts';
import { referenceCheck } from '../rules/reference-check.ts';

export const prompt: ResourceType = {
  label: 'Prompt',
  files: [{ name: 'system.md', required: true, read: readPrompt, isTemplate: true }],
  checks: [referenceCheck],
};

import { knowledgePreview } from '../ide/knowledge-preview.ts';

// Adding is not here: the workspace command for it is `trismind.create`.
export const knowledgeOperations = [knowledgePreview];

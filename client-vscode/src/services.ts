import type { Projects } from './projects.ts';
import type { Server } from './server.ts';
import type { GraphPanel } from './views/graph-panel.ts';
import type { PromptPanel } from './views/prompt-panel.ts';
import type { ReportView } from './views/report.ts';
import type { PartialUndo } from './writes/partial-undo.ts';
import type { Preview } from './writes/preview.ts';

/** What the commands work with. */
export interface Services {
  readonly server: Server;
  readonly projects: Projects;
  readonly preview: Preview;
  readonly partialUndo: PartialUndo;
  readonly graph: GraphPanel;
  readonly prompt: PromptPanel;
  readonly report: ReportView;
}

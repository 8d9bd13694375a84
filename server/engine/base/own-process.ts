/** Whether this process is trismind-lsp's own. As a library it is another program's, whose settings it leaves alone. */
export let isOwnProcess = false;

export function claimProcess(): void {
  isOwnProcess = true;
}

/** Called by VS Code when an ENABL project is opened. */
export function activate(): void {}

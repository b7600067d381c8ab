import { app } from "electron";

/**
 * As it starts, GTK loads the OpenGL driver to see what it offers. With Mesa that keeps about 50 MB in the host, which
 * draws nothing with it. Call this before the app is ready.
 */
export function startWithoutGtkGl(): void {
  if (process.platform !== "linux" || process.env.GDK_GL) return;
  process.env.GDK_GL = "disable";
  // The programs that the app opens must not inherit it.
  void app.whenReady().then(() => delete process.env.GDK_GL);
}

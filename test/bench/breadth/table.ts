import { median } from "../serve";

/** Medians by row and column. */
export class Table {
  private readonly rows = new Map<string, Record<string, number[]>>();
  private readonly columns = new Set<string>();

  async time<Result>(row: string, column: string, work: () => Promise<Result>) {
    const start = performance.now();
    const result = await work();
    this.note(row, column, performance.now() - start);
    return result;
  }

  note(row: string, column: string, ms: number) {
    const cells = this.rows.get(row) ?? {};
    this.rows.set(row, { ...cells, [column]: [...(cells[column] ?? []), ms] });
    this.columns.add(column);
  }

  /** Marks a cell that takes over `times` its row's best, and `ms` more. */
  print({ times, ms }: { times: number; ms: number }) {
    const line = (name: string, cells: string[]) =>
      console.log(name.padEnd(34) + cells.map((cell) => cell.padStart(11)).join(""));
    line(
      "",
      [...this.columns].map((column) => `${column} `),
    );
    for (const [name, cells] of this.rows) {
      const medians = [...this.columns].map((column) => median(cells[column] ?? []));
      const best = Math.min(...medians.filter(Number.isFinite));
      const mark = (time: number) => (time > best * times && time > best + ms ? "*" : " ");
      line(
        name,
        medians.map((time) => (Number.isNaN(time) ? "-" : time.toFixed(time < 10 ? 1 : 0)) + mark(time)),
      );
    }
    console.log(`* over ${times} times the best of its row, and ${ms} ms more\n`);
  }
}

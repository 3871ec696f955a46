// Runs clang-tidy over every C++ source of the project. A file that passed is not checked again until it, a header
// that it includes, its flags or the configuration change.
import { execFile, execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, relative, resolve } from "node:path";
import { promisify } from "node:util";

interface CompileCommand {
  directory: string;
  command: string;
  file: string;
  output: string;
}

interface Check {
  command: CompileCommand;
  flags: string[];
}

const root = resolve(import.meta.dirname, "..");
const passedFolder = join(process.env.STACKGLASS_CACHE ?? join(root, "build"), "tidy");

function output(program: string, ...args: string[]): string {
  return execFileSync(program, args, { encoding: "utf8", maxBuffer: 1 << 26 });
}

function checksOf(preset: string, folders: RegExp, flags: string[]): Check[] {
  const database = readFileSync(join(root, "build", preset, "compile_commands.json"), "utf8");
  return (JSON.parse(database) as CompileCommand[])
    .filter(({ file }) => file.endsWith(".cpp") && folders.test(relative(root, file)))
    .map((command) => ({ command, flags }));
}

function fingerprint({ directory, command, output: object }: CompileCommand, configuration: string): string {
  const hash = createHash("sha256").update(configuration).update(command.replaceAll(root, ""));
  const dependencies = output("ninja", "-C", directory, "-t", "deps", relative(directory, resolve(directory, object)));
  const files = dependencies.split("\n").filter((line) => line.startsWith(" "));
  if (files.length === 0) throw new Error(`${object} has not been built`);
  for (const file of files.map((line) => resolve(directory, line.trim()))) {
    if (file.startsWith(root)) hash.update(readFileSync(file));
  }
  return hash.digest("hex");
}

async function work(queue: Check[], configuration: string): Promise<void> {
  for (let check = queue.pop(); check; check = queue.pop()) {
    const { command, flags } = check;
    const mark = join(passedFolder, fingerprint(command, configuration));
    if (existsSync(mark)) continue;
    const extra = flags.map((flag) => `--extra-arg=${flag}`);
    try {
      await promisify(execFile)("clang-tidy", ["--quiet", "-p", command.directory, ...extra, command.file]);
      writeFileSync(mark, "");
    } catch (error) {
      console.error((error as { stdout?: string }).stdout ?? error);
      console.error(`clang-tidy failed on ${relative(root, command.file)}`);
      process.exitCode = 1;
    }
  }
}

mkdirSync(passedFolder, { recursive: true });
const configuration = output("clang-tidy", "--version") + readFileSync(join(root, ".clang-tidy"), "utf8");
const emscriptenFlags = output("em++", "--cflags", "-fwasm-exceptions").trim().split(/\s+/);
const queue = [...checksOf("native", /^(engine|tests)\//, []), ...checksOf("wasm", /^web\//, emscriptenFlags)];
await Promise.all(Array.from({ length: availableParallelism() }, () => work(queue, configuration)));

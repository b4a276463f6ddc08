// A workbench on a folder of its own.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";

const HOLM = process.env.HOLM;
export const EXAMPLES = new URL("../../../examples/", import.meta.url).pathname;

export async function startBench() {
  const parent = fs.mkdtempSync(path.join(os.tmpdir(), "holm test "));
  const folder = path.join(parent, "côte");
  fs.mkdirSync(folder);
  const server = spawn(HOLM, ["workbench", folder, "--no-open"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [address] = await once(readline.createInterface(server.stdout), "line");
  const file = (name) => path.join(folder, name);
  return {
    url: new URL(address),
    file,
    write: (name, text) => fs.writeFileSync(file(name), text),
    read: (name) => fs.readFileSync(file(name), "utf8"),
    copy: (name, to = name) => fs.cpSync(path.join(EXAMPLES, name), file(to), { recursive: true }),
    /** Runs a command line in the folder, and returns its result's hash. */
    hashOf: (command) => {
      const env = { ...process.env, PATH: `${path.dirname(HOLM)}:${process.env.PATH}` };
      return JSON.parse(
        execFileSync("sh", ["-c", `${command} --json`], { cwd: folder, env, stdio: "pipe" }),
      ).hash;
    },
    stop: async () => {
      server.kill();
      await once(server, "exit");
      fs.rmSync(parent, { recursive: true });
    },
  };
}

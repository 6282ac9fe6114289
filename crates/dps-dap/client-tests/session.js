// A project in a temporary folder, and a client of the real program. `DPS` names that program.

import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";

import { DebugClient } from "@vscode/debugadapter-testsupport";

export const DPS = process.env.DPS;

const PACK = {
  "pack.mcmeta": JSON.stringify({ pack: { description: "", min_format: 107, max_format: 107 } }),
  "data/minecraft/tags/function/load.json": JSON.stringify({ values: ["demo:load"] }),
  "data/minecraft/tags/function/tick.json": JSON.stringify({ values: [{ id: "demo:tick", required: false }] }),
  load: "scoreboard objectives add n dummy",
};

export class Session {
  /** A key of `files` is a function's name, `test/NAME`, or a path that has an extension. */
  static async start(test, files) {
    const session = new Session(realpathSync(mkdtempSync(join(tmpdir(), "dps-"))));
    for (const [name, text] of Object.entries({ ...PACK, ...files })) {
      mkdirSync(dirname(session.path(name)), { recursive: true });
      writeFileSync(session.path(name), Array.isArray(text) ? text.join("\n") : text);
    }
    await session.client.start();
    test.after(async () => {
      await session.client.stop();
      rmSync(session.root, { recursive: true });
    });
    session.capabilities = (await session.client.initializeRequest()).body;
    return session;
  }

  constructor(root) {
    this.root = root;
    this.printed = "";
    this.client = new DebugClient(DPS, "dap", "dps");
    this.client.defaultTimeout = 30_000;
    this.client.on("output", (event) => (this.printed += event.body.output));
    this.client.on("exited", (event) => (this.exitCode = event.body.exitCode));
  }

  path(name) {
    if (name.includes(".")) return join(this.root, name);
    return join(this.root, "data/demo", name.startsWith("test/") ? "" : "function", `${name}.mcfunction`);
  }

  async send(command, args) {
    return (await this.client.send(command, args)).body;
  }

  async breakAt(name, ...breakpoints) {
    return (await this.send("setBreakpoints", { source: { path: this.path(name) }, breakpoints })).breakpoints;
  }

  /** Gives the body of the next `stopped` event, or `null` if the program ends first. */
  async after(command, args = { threadId: 1 }) {
    const next = new Promise((resolve) => {
      const listeners = { stopped: (event) => settle(event.body), terminated: () => settle(null) };
      const settle = (body) => {
        Object.entries(listeners).forEach(([name, listener]) => this.client.off(name, listener));
        resolve(body);
      };
      Object.entries(listeners).forEach(([name, listener]) => this.client.on(name, listener));
    });
    await this.send(command, args);
    return next;
  }

  async launch(name, options = {}) {
    await this.send("launch", { program: this.path(name), ...options });
    return this.after("configurationDone", {});
  }

  async frames() {
    return (await this.send("stackTrace", { threadId: 1 })).stackFrames;
  }

  /** Such as `main:3`. */
  async place() {
    const [top] = await this.frames();
    return `${basename(top.source.path, ".mcfunction")}:${top.line}`;
  }

  /** The place after each of some moves. */
  async places(...moves) {
    const places = [];
    for (const move of moves) places.push((await this.after(move)) ? await this.place() : "end");
    return places;
  }

  async evaluate(expression, frameId = 1) {
    return (await this.send("evaluate", { expression, frameId })).result;
  }

  async children(variablesReference, page = {}) {
    return (await this.send("variables", { variablesReference, ...page })).variables;
  }

  /** The variable that some names lead to, the first of which is a scope's. */
  async variable(frameId, ...names) {
    let found = (await this.send("scopes", { frameId })).scopes.find((scope) => scope.name === names[0]);
    for (const name of names.slice(1)) {
      found = (await this.children(found.variablesReference)).find((child) => child.name === name);
    }
    return found;
  }
}

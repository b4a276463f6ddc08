import assert from "node:assert/strict";
import fs from "node:fs";
import http from "node:http";
import { after, before, test } from "node:test";
import { startBench } from "./bench.js";

let bench;
before(async () => {
  bench = await startBench();
  bench.write("cave.toml", "[cave]\nsize = 20\n");
});
after(() => bench.stop());

function send(path, body, headers = {}) {
  const options = {
    method: body === undefined ? "GET" : "POST",
    agent: false,
    path,
    headers: { "X-Holm-Token": bench.url.hash.slice(1), ...headers },
  };
  return new Promise((resolve, reject) => {
    const request = http.request(bench.url.origin, options, async (response) => {
      const data = Buffer.concat(await response.toArray());
      const packet = response.headers["content-type"] === "application/octet-stream";
      resolve({
        status: response.statusCode,
        ...(packet ? JSON.parse(data.subarray(4, 4 + data.readUInt32LE())) : {}),
      });
    });
    request.on("error", reject).end(typeof body === "object" ? JSON.stringify(body) : body);
  });
}

const own = (path, more = {}) => ({ root: "own", path, ...more });

test("only the page itself is served without the token", async () => {
  assert.equal((await send("/", undefined, { "X-Holm-Token": "" })).status, 200);
  assert.equal((await send("/api/gallery", {})).status, 200);
  for (const headers of [
    { "X-Holm-Token": "" },
    { "X-Holm-Token": "0".repeat(32) },
    { Host: `example.test:${bench.url.port}` },
    { Origin: "http://example.test" },
    { Origin: "null" },
  ]) {
    assert.equal((await send("/api/gallery", {}, headers)).status, 403);
  }
  assert.equal((await send("/", undefined, { Host: "example.test" })).status, 403);
  assert.equal((await send("/../examples/world.toml")).status, 404);
});

test("it listens on loopback alone", { skip: !fs.existsSync("/proc/net/tcp") }, () => {
  const port = Number(bench.url.port).toString(16).toUpperCase().padStart(4, "0");
  const listening = fs
    .readFileSync("/proc/net/tcp", "utf8")
    .matchAll(new RegExp(`(\\w+):${port} \\w+:0000 0A`, "g"));
  assert.deepEqual(
    [...listening].map((line) => line[1]),
    ["0100007F"],
  );
});

test("no file outside the folder is read, listed or written", async () => {
  bench.copy("samples/dungeon.txt", "../secret.txt");
  bench.copy("coast", "../coast");
  bench.copy("coast/coast.toml", "borrowed.toml");
  fs.symlinkSync(bench.file("../secret.txt"), bench.file("link.txt"));
  fs.symlinkSync(bench.file(".."), bench.file("out"));
  fs.symlinkSync(bench.file("../coast/tiles"), bench.file("tiles"));
  const requests = [
    own("../secret.txt", { kind: "overlap" }),
    own("borrowed.toml", { kind: "tiles" }),
    own("cave.toml", { sets: ["cave.paint=../secret.txt"] }),
  ];
  for (const input of [
    "../secret.txt",
    "..\\secret.txt",
    bench.file("../secret.txt"),
    "link.txt",
    "LINK.txt",
    "out/secret.txt",
    "none/../out/secret.txt",
  ]) {
    const name = `r${requests.length}.toml`;
    bench.write(name, `[overlap]\ninput = '${input}'`);
    requests.push(own(name));
  }
  for (const request of requests) {
    assert.match((await send("/api/make", request)).error, /outside the folder/, request.path);
  }
  assert.doesNotMatch(JSON.stringify(await send("/api/gallery", {})), /secret|link/);
  for (const name of ["../a", "out/a", bench.file("../a")]) {
    assert.match(
      (await send("/api/save", own("cave.toml", { name: `${name}.toml` }))).error,
      /outside the folder/,
    );
    assert.match(
      (await send("/api/export", own("cave.toml", { name: `${name}.txt`, part: "cave" }))).error,
      /outside the folder/,
    );
  }
  assert.deepEqual(fs.readdirSync(bench.file("..")).sort(), ["coast", "côte", "secret.txt"]);
});

test("requests have limits, and a newer one stops the work of an older", async () => {
  assert.equal((await send("/api/make", " ".repeat(2 ** 20 + 1))).status, 413);
  assert.equal((await send("/api/make", "{}", { "Content-Encoding": "gzip" })).status, 411);
  assert.match((await send("/api/make", "[".repeat(5000))).error, /too deep/);
  assert.match(
    (
      await send(
        "/api/make",
        own("cave.toml", { edits: Array(300).fill({ action: "lock", where: "all" }) }),
      )
    ).error,
    /at most 200/,
  );
  bench.write("slow.toml", "[cave]\nsize = 900\ntries = 100000\nrequire = 'floor=2..'");
  let stopped;
  void send("/api/make", own("slow.toml")).then((answer) => (stopped = answer));
  while (!stopped) {
    await send("/api/make", own("cave.toml"));
  }
  assert.match(stopped.error, /stopped/);
});

test("saving changes values in place, whatever the file's marks and line ends", async () => {
  bench.write(
    "a.toml",
    '\ufeff# é\r\n[cave] # one\r\nrule = "é" # two\r\nsize = [\r\n 9, # three\r\n 9]\r\nfloor = 0.2 # four\r\n\r\n[life]',
  );
  const sets = ["cave.rule=caverns", "cave.floor=", "cave.variety=0.50", "life.steps=3"];
  assert.deepEqual((await send("/api/save", own("a.toml", { name: "b.toml", sets }))).written, [
    "b.toml",
  ]);
  assert.equal(
    bench.read("b.toml"),
    '\ufeff# é\r\n[cave] # one\r\nrule = "caverns" # two\r\nsize = [\r\n 9, # three\r\n 9]\r\nvariety = "0.50"\r\n # four\r\n\r\n[life]\r\nsteps = 3\r\n',
  );
  assert.match(
    (await send("/api/save", own("a.toml", { name: "b.toml" }))).conflict,
    /there already/,
  );
  bench.write("c.toml", "cave = { size = 9 }");
  assert.match(
    (await send("/api/save", own("c.toml", { name: "d.toml", sets: ["cave.floor=0.3"] }))).error,
    /in an editor/,
  );
});

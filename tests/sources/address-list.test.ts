import { expect, test } from "vitest";
import { addressesIn } from "../../src/sources/address-list.js";
import { rss } from "../doubles/site.js";
import { startDesk, textOf } from "../support/desk.js";
import { fileForTest } from "./reading.js";

test.each([" ", "\n", "\r\n", ",", ", ", " , ", "，", "、", "；", "\u3000"])(
  "%j separates addresses",
  (gap) => {
    for (const list of [
      ["https://a.example/feed?ids=1,2", "https://b.example/rss"],
      ["a.example", "b.example/feed", "r/rust"],
      ["https://github.com/nodejs/node", "https://github.com/denoland/deno"],
      ["hn", "r/rust"],
      ["~/notes", "posts:~/blog", "https://a.example"],
    ]) {
      expect(addressesIn(list.join(gap))).toEqual(list);
    }
  },
);

test("an address in a list may have spaces", () => {
  const list = ["~/My Notes", "arxiv:search/agent memory", "a.example"];
  expect(addressesIn(list.join("\n"))).toEqual(list);
});

test.each([
  "~/My Notes/work log.md",
  "~/Notes, old",
  "~/My notes.old",
  '"/srv/a b/c.log"',
  "my notes",
  "old.log new.log",
  "posts https://a.example",
  "posts: https://a.example",
  "arxiv:search/agent memory",
  "hn:search/node.js socket.io",
  "hn:search/rust, go",
  "Hacker News",
  "https://a.example/my report.pdf",
  "https://a.example/tags/node.js,vue.js",
  "https://a.example/feed?sites=b.example,c.example",
  "https://a.example/mix?feeds=https://b.example,https://c.example",
])("%s is one address", (typed) => {
  expect(addressesIn(typed)).toEqual([typed]);
});

test("a file that exists is one address, whatever its name", () => {
  const path = fileForTest("notes, a.example", "A note.");
  expect(addressesIn(path)).toEqual([path]);
});

test("/add follows each address of a list, even after a wrong one, and no file from Telegram", async () => {
  const desk = await startDesk({ model: false });
  const [a, gone, b] = ["/a.xml", "/gone.xml", "/b.xml"].map((path) => desk.site.url + path);
  desk.site.serve("/a.xml", rss("A", [{ title: "One" }]));
  desk.site.serve("/b.xml", rss("B", [{ title: "Two" }]));
  const followed = async () => (await desk.records("source")).map(({ address }) => address).sort();

  await desk.say(`/add ${a} ${fileForTest("c.xml", rss("C", [{ title: "Three" }]))}`);
  expect(await followed()).toEqual([]);

  expect(textOf(await desk.say(`/add ${a} ${gone}，${b}。`))).toContain(`There is nothing at ${gone}`);
  expect(await followed()).toEqual([a, b]);
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { maskSecrets, withoutSecrets } from "../../src/privacy/secrets.js";
import { hideOwn } from "../../src/text/secrets.js";

const token = (prefix: string) => `${prefix}${"Zx9kkLm22q".repeat(4).slice(0, 36)}`;

test.each([
  ["The db password: hunter2x9 stops working then.", "The db password: [secret] stops working then."],
  ["wifi password: correcthorse", "wifi password: [secret]"],
  ["The router password is swordfish.", "The router password is [secret]."],
  ["Passphrase: purple monkey dishwasher seven", "Passphrase: [secret]"],
  ["**Password:** Tr0ub4dor", "**Password:** [secret]"],
  ["- **password**: `hunter22`", "- **password**: `[secret]`"],
  ["password:: dataview123", "password:: [secret]"],
  ["PW = s3cr3t!x", "PW = [secret]"],
  ["密码：ｈｕｎｔｅｒ２２，别外传", "密码：[secret]，别外传"],
  ["WiFi密码88886666", "WiFi密码[secret]"],
  ["密码改成了「Zx9 kk」", "密码改成了「[secret]」"],
  ["账号 admin / Winter2026!", "账号 admin / [secret]"],
  ["bank PIN: 4821, cvv 123", "bank PIN: [secret], cvv [secret]"],
  ["卡号：6222 0212 3456 7890 123", "卡号：[secret]"],
  ["Recovery codes: 8f3a-11bc 77de-90aa", "Recovery codes: [secret]"],
  [`助记词：${"witch collapse practice feed ".repeat(3).trim()}`, "助记词：[secret]"],
  ["Password\nSummer2026!\nNext", "Password\n[secret]\nNext"],
  ["| Site | 密码 |\n|---|---|\n| bank | Xk9pq22z |", "| Site | 密码 |\n|---|---|\n| bank | [secret] |"],
  ["GET /a?access_token=Zx9kkLm22&page=2", "GET /a?access_token=[secret]&page=2"],
  ["redis://:Zx9kk@cache.example:6379", "redis://:[secret]@cache.example:6379"],
  [
    "https://open.feishu.cn/open-apis/bot/v2/hook/Zx9k-kLm22",
    "https://open.feishu.cn/open-apis/bot/v2/hook/[secret]",
  ],
  [`published with ${token("npm_")}`, "published with [secret]"],
  [`and ${token("ghp_")}.`, "and [secret]."],
  ["密码：123456", "密码：[secret]"],
  ...["Tiger.King99", "Summer(2024)x", "8f3k2Lq9_", "Example#2024x", "我爱北京天安门2024"].map((value) => [
    `密码：${value}`,
    "密码：[secret]",
  ]),
  ...[
    "Password (prod): §",
    "password for prod: §",
    "password - §",
    "数据库密码（生产）：§",
    "测试库的密码还是 §，大家自己登。",
    "初始密码统一是§",
    "root 的密码我设成 § 了",
    "密码「§」",
    "密码 -> §",
    "登录用 admin，密码用 §",
    "CREATE USER a IDENTIFIED BY '§'",
    "ALTER ROLE a WITH PASSWORD '§'",
    "requirepass §",
    "docker login -u me -p §",
    "<password>§</password>",
    "root:§@tcp(10.0.0.1:3306)/app",
  ].map((form) => [form.replace("§", "Zq8lemon10"), form.replace("§", "[secret]")]),
  ["门禁密码 8866#", "门禁密码 [secret]"],
])("%j loses its secret and nothing else", async (text, hidden) => {
  expect(await withoutSecrets(text, {})).toBe(hidden);
});

test.each([
  "The password is hashed.",
  "Forgot password: click the link to reset it.",
  "密码：不少于 8 位",
  "The secret: consistency.",
  "One token is about 4 characters.",
  "```ts\nconst token = await getToken();\ntype Login = { password: string };\nconst password = req.body.password;\n```",
  "```yaml\nMYSQL_ROOT_PASSWORD: 123456\npassword: <your password>\ntoken: $GITHUB_TOKEN\n```",
  "`postgres://app:app2024@localhost/app`",
  'SORT_KEY = "created_at"',
  "https://mp.weixin.qq.com/s?mid=1&key=9f8e7d6c5b4a&token=1234567890",
  "![](https://files.example/a?X-Amz-Signature=9f8e7d6c5b4a)",
  "https://www.xiaohongshu.com/explore/1?xsec_token=AB12cd34ef",
  "我的密码是 1Password 生成的，网站一般要求密码是 8-16 位。",
  "接口的 token 是 OAuth2 发的。",
  "密码：AES-256 加密后存库，密钥：RSA2048",
  "The token is base64-encoded.",
  "密码用 bcrypt 存。",
  "Connect pin 13 to ground.",
])("%j holds no secret", async (text) => {
  expect(await withoutSecrets(text, {})).toBe(text);
});

test("hiding keeps every line's number, and masking keeps every offset", async () => {
  const pieces = fc.constantFrom(
    "password",
    "token",
    ": ",
    "=",
    "\n",
    "  ",
    "Zx9kkLm22",
    '"',
    "`",
    "|",
    "密码",
    "is ",
    " ",
  );
  await fc.assert(
    fc.asyncProperty(fc.array(pieces, { maxLength: 14 }), async (written) => {
      const text = written.join("");
      const hidden = await withoutSecrets(text, {});
      expect(hidden.split("\n")).toHaveLength(text.split("\n").length);
      expect(await maskSecrets(text, {})).toHaveLength(text.length);
      if (/(^|\n)password: Zx9kkLm22$/.test(text)) expect(hidden).not.toMatch(/Zx9kkLm22$/);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("words that only look like a cookie or a key are stored as they are", () => {
  const text = "SUB=my-subscription-id, XSRF-TOKEN=YOUR_TOKEN_HERE and sk-no-key-required";
  expect(hideOwn(text, { OPENAI_API_KEY: "sk-no-key-required" })).toBe(text);
});

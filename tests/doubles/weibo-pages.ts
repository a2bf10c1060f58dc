/** The pages of the Weibo double: the selectors that clients rely on, and the traps that they fell into. */

function page(title: string, body: string): string {
  return `<!doctype html><html lang="zh"><meta charset="utf-8"><link rel="icon" href="data:,">
<title>${title}</title><body>${body}</body></html>`;
}

export const humanCheckPage = page("微博", '<div role="dialog">安全验证：请拖动滑块</div>');

export const signInPage = page(
  "登录 - 微博",
  `<p>扫码登录 · 验证码登录</p>
<div style="width:200px;height:200px"><img class="w-full h-full" style="width:100%;height:100%"></div>
<script type="module">
  const get = async (path) => (await fetch(path)).json();
  const { data } = await get("/sso/v2/qrcode/image");
  document.querySelector("img").src = data.image;
  const timer = setInterval(async () => {
    const { retcode } = await get("/sso/v2/qrcode/check?qrid=" + data.qrid);
    if (retcode !== 20000000) return;
    clearInterval(timer);
    location.href = "/";
  }, 100);
</script>`,
);

const COMPOSER_SCRIPT = `
  const one = (css) => document.querySelector(css);
  const box = one("textarea");
  const send = one("#send");
  const state = { content: undefined, visible: 0, statement: "", pics: [] };

  function post(path, type, body, done) {
    const request = new XMLHttpRequest();
    request.open("POST", path);
    request.setRequestHeader("content-type", type);
    request.setRequestHeader("x-xsrf-token", decodeURIComponent(/XSRF-TOKEN=([^;]*)/.exec(document.cookie)[1]));
    request.onload = () => request.status === 200 && done(JSON.parse(request.responseText));
    request.send(body);
  }
  function setText(text) {
    box.value = state.content = text;
    send.disabled = text.trim() === "";
  }
  function addPhoto(pid) {
    const remove = Object.assign(document.createElement("i"), { title: "删除", textContent: "×" });
    remove.onclick = () => {
      state.pics = state.pics.filter((pic) => pic.pid !== pid);
      remove.remove();
    };
    state.pics.push({ type: "image/jpeg", pid });
    one("#photos").append(remove);
  }

  // An old draft is restored, only real input counts, and an upload resets the text.
  setText("上次没写完的草稿");
  addPhoto("left-over");
  box.oninput = (event) => event.isTrusted && setText(box.value);
  one("input").onchange = ({ target }) => {
    for (const file of target.files) {
      post("/upload", file.type, file, ({ pid }) => {
        addPhoto(pid);
        setText("");
      });
    }
  };

  for (const trigger of document.querySelectorAll(".woo-pop-ctrl")) {
    trigger.onclick = () => trigger.nextElementSibling.toggleAttribute("hidden");
  }
  for (const item of document.querySelectorAll(".woo-pop-item-main")) {
    item.onclick = () => {
      state.visible = item.dataset.value;
      item.parentElement.hidden = true;
      item.parentElement.previousElementSibling.textContent = item.textContent;
    };
  }
  for (const item of document.querySelectorAll(".woo-pop-main button")) {
    item.onclick = () => (state.statement = item.dataset.value);
  }

  send.onclick = () => {
    const form = new URLSearchParams({
      content: state.content,
      visible: state.visible,
      mblog_statement: state.statement,
      pic_id: JSON.stringify(state.pics),
      fp: "made-by-the-page",
    });
    post("/ajax/statuses/update", "application/x-www-form-urlencoded", form, ({ ok }) => ok === 1 && setText(""));
  };`;

export function homePage(user: object): string {
  const hash = Math.random().toString(36).slice(2, 7);
  return page(
    "微博 – 随时随地发现新鲜事",
    `<script>window.$CONFIG = ${JSON.stringify({ user })};</script>
<button class="woo-button-primary"><span class="woo-button-content">发送私信</span></button>
<textarea class="_input_${hash}_8" placeholder="有什么新鲜事想分享给大家？"></textarea>
<input type="file" multiple hidden><div id="photos"></div>
<div class="_limits_${hash}_3"><span class="woo-pop-ctrl">公开</span><div class="woo-pop-main" hidden>
  <div class="woo-pop-item-main" data-value="0">公开</div>
  <div class="woo-pop-item-main" data-value="10">粉丝</div>
  <div class="woo-pop-item-main" data-value="6">好友圈</div>
  <div class="woo-pop-item-main" data-value="1">仅自己可见</div>
</div></div>
<div class="_statement_${hash}_5"><span class="woo-pop-ctrl">内容声明</span>
  <div class="woo-pop-main" style="position:absolute;z-index:1;width:400px;height:90px;background:#eee" hidden>
    <button data-value="4">内容为自主创作</button><button data-value="1">内容由AI生成</button>
  </div>
</div>
<button id="send" class="woo-button-primary"><span class="woo-button-content">发送</span></button>
<article>别人的微博：今天又收不到验证码，安全验证真麻烦。</article>
<script>${COMPOSER_SCRIPT}</script>`,
  );
}

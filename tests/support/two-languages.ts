/** One report, its translation, and an account of the same event by somebody else. */
export const ferry = {
  english: {
    title: "Ferry strike closes the harbour",
    text: "Ferry crews began a strike on Monday after negotiations about night shifts and wages failed. The harbour committee cancelled forty crossings, and shops on the island warned that fresh food and medicine would be exhausted before the weekend. The government called on the union and the company to resume negotiations, and promised to send a helicopter for patients.",
  },
  translation: {
    title: "渡轮罢工导致港口关闭",
    text: "渡轮船员周一开始罢工，此前关于夜班和工资的谈判失败。港口委员会取消了四十个航班，岛上的商店警告说，新鲜食物和药品将在周末之前耗尽。政府呼吁工会和公司恢复谈判，并承诺派直升机运送病人。",
  },
  otherAccount: {
    title: "港口渡轮罢工，岛上居民抢购食物",
    text: "岛上药品告急，居民在商店门口排队。政府的直升机已经待命。工会负责人告诉记者，工资不涨，渡轮船员就继续罢工，港口什么时候重开要看谈判。",
  },
};

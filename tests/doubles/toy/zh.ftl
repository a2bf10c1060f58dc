block-toy-refused = 玩具国拒绝了。
    .needs = 换一段文字。
block-doctor-toy = 玩具国认得 { $room }。
setup-toy-key = 你的玩具国密钥

block-git-untrusted = git 拒绝读取 { $address }：我以用户 { $user } 的身份运行，而它属于别的用户。
    .needs = 以该用户的身份运行这条命令（用 systemd 的话，在前面加“sudo -u { $user }”）：{ $command }
block-git-closed = 我以用户 { $user } 的身份运行，没有权限读取 { $address } 这个仓库。
    .needs = 让该用户能读取它，也能进入它的各级上层目录。
block-git-no-email = 我在 { $address } 里读不到 git 的 user.email，分不清哪些提交是你的，所以一条也没收。
    .needs = 运行这条命令，后面加上你提交时用的邮箱：{ $command }
block-git-no-own-commits = { $address } 里没有哪条提交出自 git 的 user.email，所以一条也没算作你的。
    .needs = 如果你还没在那里提交过，不用处理。否则运行这条命令，后面加上你提交时用的邮箱：{ $command }

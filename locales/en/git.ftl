block-git-untrusted = Git refuses to read { $address }, since it belongs to another user than { $user }, as whom I run.
    .needs = this command run as that user, which under systemd means with “sudo -u { $user }” before it: { $command }
block-git-closed = I run as the user { $user }, who may not read the repository at { $address }.
    .needs = permission for that user to read it, and to enter each folder above it.
block-git-no-email = Git has no user.email for me in { $address }, so I cannot tell your commits from other people's, and took none.
    .needs = this command, with the address that you commit under after it: { $command }
block-git-no-own-commits = No commit in { $address } is by git's user.email there, so I took none as yours.
    .needs = nothing, if you have not committed there yet. Otherwise this command, with the address that you commit under after it: { $command }

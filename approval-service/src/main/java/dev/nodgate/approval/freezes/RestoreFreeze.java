package dev.nodgate.approval.freezes;

import dev.nodgate.approval.authority.AuthorityVersion;
import dev.nodgate.kit.store.AfterRestore;
import dev.nodgate.kit.store.Tx;
import jakarta.inject.Singleton;

/** After a restore, a key or grant that looks live may have been revoked, and a block may be missing. */
@Singleton
class RestoreFreeze implements AfterRestore {
    private static final String REASON =
            "The database was restored, so keys, grants and policies may be out of date. An admin must check them, and then lift this freeze.";

    @Override
    public void repair(Tx tx) {
        AuthorityVersion.skipLost(tx);
        FreezeResource.impose(tx, "*", "nodgate", REASON);
    }
}

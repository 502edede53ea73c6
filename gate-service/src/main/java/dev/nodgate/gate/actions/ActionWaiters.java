package dev.nodgate.gate.actions;

import com.google.common.collect.Lists;
import dev.nodgate.gate.waiting.Waiters;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Database;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import org.jdbi.v3.core.Handle;

@Singleton
public class ActionWaiters extends Waiters<Answer> {
    ActionWaiters(Database database, ExecutorService workers) {
        super(ActionTable.CHANNEL, database, workers);
    }

    @Override
    protected Problem unknown() {
        return ActionTable.unknown();
    }

    @Override
    protected Optional<Answer> find(Handle sql, UUID id) {
        return ActionTable.find(sql, id).map(Answer::about);
    }

    @Override
    protected List<Answer> notPending(Handle sql, Collection<UUID> ids) {
        return Lists.transform(ActionTable.notPending(sql, ids), Answer::about);
    }
}

package dev.nodgate.gate.actions;

import com.google.common.collect.Lists;
import dev.nodgate.gate.waiting.Waiters;
import dev.nodgate.kit.Background;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Database;
import jakarta.inject.Singleton;
import java.util.List;
import org.jdbi.v3.core.Handle;

@Singleton
public class ActionWaiters extends Waiters<Answer> {
    ActionWaiters(Database database, Background background) {
        super(ActionTable.NAME, database, background);
    }

    @Override
    protected Problem unknown() {
        return ActionTable.unknown();
    }

    @Override
    protected List<Answer> select(Handle sql, String condition, Object... arguments) {
        return Lists.transform(ActionTable.select(sql, condition, arguments), Answer::about);
    }
}

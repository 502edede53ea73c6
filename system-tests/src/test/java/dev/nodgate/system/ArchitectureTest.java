package dev.nodgate.system;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.nodgate.cli.stack.Host;
import dev.nodgate.events.Service;
import java.util.EnumSet;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
    private static JavaClasses classesOf(String module) {
        return new ClassFileImporter().importPath(Host.home().resolve(module).resolve("target/classes"));
    }

    @ParameterizedTest
    @EnumSource(Service.class)
    void servicesNeverImportEachOther(Service service) {
        String[] others = EnumSet.complementOf(EnumSet.of(service)).stream()
                .map(other -> "dev.nodgate." + other.word() + "..")
                .toArray(String[]::new);

        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(others)
                .check(classesOf(service.word() + "-service"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"libs/events", "libs/evidence", "libs/policy", "libs/client"})
    void theCoreIsPure(String module) {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.quarkus..", "jakarta..", "org.apache.kafka..", "java.sql..", "org.jdbi..")
                .check(classesOf(module));
    }
}

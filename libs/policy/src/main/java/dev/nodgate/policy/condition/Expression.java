package dev.nodgate.policy.condition;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelIssue;
import dev.cel.common.CelOptions;
import dev.cel.common.CelValidationException;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.navigation.CelNavigableAst;
import dev.cel.common.types.CelKind;
import dev.cel.common.types.CelType;
import dev.cel.common.types.ListType;
import dev.cel.common.types.MapType;
import dev.cel.common.types.SimpleType;
import dev.cel.compiler.CelCompiler;
import dev.cel.compiler.CelCompilerFactory;
import dev.cel.extensions.CelExtensions;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelRuntimeFactory;
import dev.cel.runtime.CelStandardFunctions;
import dev.cel.runtime.CelStandardFunctions.StandardFunction;
import dev.cel.validator.CelValidator;
import dev.cel.validator.CelValidatorFactory;
import dev.cel.validator.validators.RegexLiteralValidator;
import dev.nodgate.events.json.Json;
import java.util.Optional;
import java.util.Set;

/** A compiled CEL expression, bound to its policy's vars. */
public final class Expression {
    /** Loop steps for one evaluation. Past them it cannot be evaluated, so nested loops cannot stall the gate. */
    private static final int MAX_LOOP_STEPS = 10_000;

    private static final CelOptions OPTIONS = CelOptions.current()
            .enableHeterogeneousNumericComparisons(true)
            .comprehensionMaxIterations(MAX_LOOP_STEPS)
            .build();
    private static final CelType OBJECT = MapType.create(SimpleType.STRING, SimpleType.DYN);
    private static final CelType TEXTS = ListType.create(SimpleType.STRING);
    private static final CelCompiler COMPILER = CelCompilerFactory.standardCelCompilerBuilder()
            .setOptions(OPTIONS)
            .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
            .addLibraries(CelExtensions.strings())
            .addVar("agent", SimpleType.STRING)
            .addVar("tool", SimpleType.STRING)
            .addVar("params", OBJECT)
            .addVar("context", OBJECT)
            .addVar("vars", OBJECT)
            .addVar("commands", TEXTS)
            .addVar("reads", TEXTS)
            .addVar("writes", TEXTS)
            .addVar("deletes", TEXTS)
            .addVar("traits", TEXTS)
            .addVar("scopes", TEXTS)
            .build();
    private static final CelRuntime RUNTIME = CelRuntimeFactory.legacyCelRuntimeBuilder()
            .setOptions(OPTIONS)
            .setStandardEnvironmentEnabled(false)
            .setStandardFunctions(CelStandardFunctions.newBuilder()
                    .excludeFunctions(
                            StandardFunction.EQUALS,
                            StandardFunction.NOT_EQUALS,
                            StandardFunction.IN,
                            StandardFunction.MATCHES)
                    .build())
            .addFunctionBindings(StrictEquality.bindings())
            .addFunctionBindings(CachedPatterns.bindings())
            .addLibraries(CelExtensions.strings())
            .build();

    private static final CelValidator PATTERNS = CelValidatorFactory.standardCelValidatorBuilder(COMPILER, RUNTIME)
            .addAstValidators(RegexLiteralValidator.INSTANCE)
            .build();

    private final CelRuntime.Program program;
    private final Object vars;

    private Expression(CelRuntime.Program program, Object vars) {
        this.program = program;
        this.vars = vars;
    }

    /** Throws {@link IllegalArgumentException} naming the fault. */
    public static Expression condition(String source, Json.Obj vars) {
        return compile(source, vars, Set.of(CelKind.BOOL), "true or false");
    }

    /** Throws {@link IllegalArgumentException} naming the fault. */
    public static Expression amount(String source, Json.Obj vars) {
        return compile(source, vars, Set.of(CelKind.INT, CelKind.DOUBLE, CelKind.LIST), "a number");
    }

    private static Expression compile(String source, Json.Obj vars, Set<CelKind> kinds, String wanted) {
        try {
            CelAbstractSyntaxTree ast = COMPILER.compile(source).getAst();
            CelKind kind = ast.getResultType().kind();
            if (kind != CelKind.DYN && !kinds.contains(kind)) {
                throw new IllegalArgumentException("it must give " + wanted);
            }
            requireKnownVars(ast, vars);
            PATTERNS.validate(ast).getAst();
            return new Expression(RUNTIME.createProgram(ast), Facts.toCel(vars));
        } catch (CelValidationException e) {
            CelIssue first = e.getErrors().get(0);
            throw new IllegalArgumentException(first.getMessage().replace(" (in container '')", ""), e);
        } catch (CelEvaluationException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    private static void requireKnownVars(CelAbstractSyntaxTree ast, Json.Obj vars) {
        CelNavigableAst.fromAst(ast).getRoot().allNodes().forEach(node -> {
            if (node.getKind() != CelExpr.ExprKind.Kind.SELECT) return;
            CelExpr.CelSelect select = node.expr().select();
            boolean ofVars = select.operand().identOrDefault().name().equals("vars");
            if (ofVars && !select.testOnly() && !vars.members().containsKey(select.field())) {
                throw new IllegalArgumentException("vars has no \"" + select.field() + "\"");
            }
        });
    }

    public boolean holds(Facts facts) throws Unevaluable {
        if (evaluate(facts) instanceof Boolean result) return result;
        throw new Unevaluable("it did not give true or false");
    }

    Object evaluate(Facts facts) throws Unevaluable {
        try {
            return program.eval(name -> name.equals("vars") ? Optional.of(vars) : facts.find(name));
        } catch (CelEvaluationException | RuntimeException e) {
            throw new Unevaluable(Causes.describe(e));
        }
    }
}

package dev.residua.numerics;

import com.ezylang.evalex.Expression;
import com.ezylang.evalex.config.ExpressionConfiguration;
import com.ezylang.evalex.config.MapBasedFunctionDictionary;
import com.ezylang.evalex.config.MapBasedOperatorDictionary;
import com.ezylang.evalex.data.EvaluationValue;
import com.ezylang.evalex.functions.AbstractFunction;
import com.ezylang.evalex.functions.FunctionParameter;
import com.ezylang.evalex.operators.OperatorIfc;
import com.ezylang.evalex.operators.arithmetic.InfixDivisionOperator;
import com.ezylang.evalex.operators.arithmetic.InfixMinusOperator;
import com.ezylang.evalex.operators.arithmetic.InfixMultiplicationOperator;
import com.ezylang.evalex.operators.arithmetic.InfixPlusOperator;
import com.ezylang.evalex.operators.arithmetic.InfixPowerOfOperator;
import com.ezylang.evalex.operators.arithmetic.PrefixMinusOperator;
import com.ezylang.evalex.operators.arithmetic.PrefixPlusOperator;
import com.ezylang.evalex.parser.ASTNode;
import com.ezylang.evalex.parser.ParseException;
import com.ezylang.evalex.parser.ShuntingYardConverter;
import com.ezylang.evalex.parser.Token;
import com.ezylang.evalex.parser.Token.TokenType;
import com.ezylang.evalex.parser.Tokenizer;
import dev.residua.api.InputException;
import dev.residua.api.Names;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A formula's text, which EvalEx turns into a tree. EvalEx is given arithmetic alone, and never evaluates anything. */
record FormulaSyntax(String text) {
    static final Map<String, Operation> FUNCTIONS = Collections.unmodifiableMap(Operation.functions());

    private static final ExpressionConfiguration GRAMMAR = grammar();
    private static final int EXCERPT = 20;

    /** Tells the parser that a name is a function's. The compiler counts the arguments. */
    @FunctionParameter(name = "arguments", isVarArg = true)
    private static final class Declared extends AbstractFunction {
        @Override
        public EvaluationValue evaluate(Expression expression, Token token, EvaluationValue... arguments) {
            throw new UnsupportedOperationException("formulas are compiled, not interpreted");
        }
    }

    private static ExpressionConfiguration grammar() {
        MapBasedOperatorDictionary operators = new MapBasedOperatorDictionary();
        operators.addOperator("+", new PrefixPlusOperator());
        operators.addOperator("-", new PrefixMinusOperator());
        operators.addOperator("+", new InfixPlusOperator());
        operators.addOperator("-", new InfixMinusOperator());
        operators.addOperator("*", new InfixMultiplicationOperator());
        operators.addOperator("/", new InfixDivisionOperator());
        operators.addOperator("^", new InfixPowerOfOperator());
        MapBasedFunctionDictionary functions = new MapBasedFunctionDictionary();
        Declared declared = new Declared();
        FUNCTIONS.keySet().forEach(name -> functions.addFunction(name, declared));
        return ExpressionConfiguration.builder()
                .operatorDictionary(operators)
                .functionDictionary(functions)
                // Signs and powers both group from the right, so at one level -x^2 and 2^-x both read as usual.
                .powerOfPrecedence(OperatorIfc.OPERATOR_PRECEDENCE_UNARY)
                .arraysAllowed(false)
                .structuresAllowed(false)
                .implicitMultiplicationAllowed(false)
                .build();
    }

    ASTNode tree() {
        if (text.length() > Formula.LONGEST) {
            throw new InputException(
                    "the formula has " + text.length() + " characters, but the limit is " + Formula.LONGEST);
        }
        if (text.isBlank()) {
            throw new InputException("the formula is empty");
        }
        checkCharacters();
        try {
            List<Token> tokens = new Tokenizer(text, GRAMMAR).parse();
            checkOrder(tokens);
            return new ShuntingYardConverter(text, tokens, GRAMMAR).toAbstractSyntaxTree();
        } catch (ParseException refused) {
            throw fault(refused.getStartPosition(), explain(refused));
        }
    }

    private String explain(ParseException refused) {
        String message = String.valueOf(refused.getMessage());
        if (message.startsWith("Undefined function")) {
            return String.valueOf(Names.unknown("function", refused.getTokenString(), FUNCTIONS.keySet())
                    .getMessage());
        }
        if (text.startsWith("**", refused.getStartPosition() - 2)) {
            return "a power is written with ^, not **";
        }
        return message.startsWith("Undefined operator") || message.startsWith("Unexpected token")
                ? missingValue(refused.getTokenString())
                : Character.toLowerCase(message.charAt(0)) + message.substring(1);
    }

    private static String missingValue(String found) {
        return "a value is missing before '" + found + "'";
    }

    /** Keeps EvalEx's strings out, and finds the bracket at fault, for which EvalEx has no position. */
    private void checkCharacters() {
        Deque<Integer> open = new ArrayDeque<>();
        for (int at = 1; at <= text.length(); at++) {
            char c = text.charAt(at - 1);
            if (!(c < 128 && Character.isLetterOrDigit(c)) && "+-*/^(),._ \t\r\n".indexOf(c) < 0) {
                String shown = c > ' ' && c < 127 ? "'" + c + "'" : String.format(Locale.ROOT, "U+%04X", (int) c);
                throw fault(at, "the character " + shown + " has no meaning");
            }
            if (c == '(') {
                open.push(at);
            } else if (c == ')' && open.poll() == null) {
                throw fault(at, "this bracket closes nothing");
            }
            if (open.size() > Formula.DEEPEST) {
                throw fault(at, "brackets nest deeper than the limit of " + Formula.DEEPEST);
            }
        }
        if (!open.isEmpty()) {
            throw fault(open.pop(), "this bracket is never closed");
        }
    }

    /** Values and operators must alternate. EvalEx alone would take "min(x1 x2)", and a comma for an operator's gap. */
    private void checkOrder(List<Token> tokens) {
        Deque<Boolean> inCall = new ArrayDeque<>();
        boolean valueDue = true;
        TokenType previous = TokenType.COMMA;
        for (Token token : tokens) {
            TokenType type = token.getType();
            boolean followsValue =
                    type == TokenType.INFIX_OPERATOR || type == TokenType.COMMA || type == TokenType.BRACE_CLOSE;
            if (followsValue == valueDue) {
                throw fault(
                        token.getStartPosition(),
                        valueDue
                                ? missingValue(token.getValue())
                                : "an operator is missing before '" + token.getValue() + "'");
            }
            if (type == TokenType.BRACE_OPEN) {
                inCall.push(previous == TokenType.FUNCTION);
            } else if (type == TokenType.BRACE_CLOSE) {
                inCall.pop();
            } else if (type == TokenType.COMMA && (inCall.isEmpty() || !inCall.getFirst())) {
                throw fault(token.getStartPosition(), "a comma separates only a function's arguments");
            }
            valueDue = type != TokenType.NUMBER_LITERAL
                    && type != TokenType.VARIABLE_OR_CONSTANT
                    && type != TokenType.BRACE_CLOSE;
            previous = type;
        }
        if (valueDue) {
            throw fault(text.length() + 1, "a value is missing at the end");
        }
    }

    /** An error on one line, with a mark in the text just before a position that is counted from 1. */
    InputException fault(int position, String cause) {
        int at = Math.max(0, Math.min(text.length(), position - 1));
        String excerpt = (at > EXCERPT ? "..." : "") + text.substring(Math.max(0, at - EXCERPT), at) + ">>>"
                + text.substring(at, Math.min(text.length(), at + EXCERPT))
                + (at + EXCERPT < text.length() ? "..." : "");
        return new InputException(
                "formula, position " + (at + 1) + " (" + excerpt.replaceAll("[^ -~]", " ") + "): " + cause);
    }
}

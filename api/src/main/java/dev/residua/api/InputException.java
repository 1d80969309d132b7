package dev.residua.api;

/** The caller's data, file or option cannot be used. The message names the cause and, where there is one, the remedy. */
public class InputException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    public InputException(String message) {
        super(message);
    }

    public InputException(String message, Throwable cause) {
        super(message, cause);
    }
}

package dev.residua.spark;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import java.io.Serializable;

/** Has its contents sent and spilled by Java's serialisation even where Spark uses Kryo, which cannot take records. */
@DefaultSerializer(JavaSerializer.class)
final class Parcel<T> implements Serializable {
    private static final long serialVersionUID = 1;

    private final T contents;

    Parcel(T contents) {
        this.contents = contents;
    }

    T contents() {
        return contents;
    }
}

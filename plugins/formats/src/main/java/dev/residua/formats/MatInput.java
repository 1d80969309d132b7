package dev.residua.formats;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.InflaterInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;

/**
 * Feeds a stream to the MAT library. The library's own sources never reach zlib's checksum, so they return damaged
 * numbers in silence, and they use {@code sun.misc.Unsafe}, which newer JDKs warn about.
 */
final class MatInput implements us.hebi.matlab.mat.types.Source {
    private static final int INFLATE_BYTES = 1 << 13;

    private final InputStream stream;
    private ByteOrder order = ByteOrder.LITTLE_ENDIAN;
    private long position;

    MatInput(InputStream stream) {
        this.stream = stream;
    }

    @Override
    public MatInput order(ByteOrder byteOrder) {
        order = byteOrder;
        return this;
    }

    @Override
    public ByteOrder order() {
        return order;
    }

    @Override
    public long getPosition() {
        return position;
    }

    @Override
    public void readBytes(byte[] target, int offset, int length) throws IOException {
        IOUtils.readFully(stream, target, offset, length);
        position += length;
    }

    @Override
    public void readByteBuffer(ByteBuffer target) throws IOException {
        readBytes(target.array(), target.arrayOffset() + target.position(), target.remaining());
        target.position(target.limit());
    }

    private ByteBuffer take(int length) throws IOException {
        byte[] bytes = new byte[length];
        readBytes(bytes, 0, length);
        return ByteBuffer.wrap(bytes).order(order);
    }

    @Override
    public byte readByte() throws IOException {
        return take(1).get();
    }

    @Override
    public short readShort() throws IOException {
        return take(Short.BYTES).getShort();
    }

    @Override
    public void readShorts(short[] target, int offset, int length) throws IOException {
        take(Short.BYTES * length).asShortBuffer().get(target, offset, length);
    }

    @Override
    public int readInt() throws IOException {
        return take(Integer.BYTES).getInt();
    }

    @Override
    public void readInts(int[] target, int offset, int length) throws IOException {
        take(Integer.BYTES * length).asIntBuffer().get(target, offset, length);
    }

    @Override
    public long readLong() throws IOException {
        return take(Long.BYTES).getLong();
    }

    @Override
    public void readLongs(long[] target, int offset, int length) throws IOException {
        take(Long.BYTES * length).asLongBuffer().get(target, offset, length);
    }

    @Override
    public float readFloat() throws IOException {
        return take(Float.BYTES).getFloat();
    }

    @Override
    public void readFloats(float[] target, int offset, int length) throws IOException {
        take(Float.BYTES * length).asFloatBuffer().get(target, offset, length);
    }

    @Override
    public double readDouble() throws IOException {
        return take(Double.BYTES).getDouble();
    }

    @Override
    public void readDoubles(double[] target, int offset, int length) throws IOException {
        take(Double.BYTES * length).asDoubleBuffer().get(target, offset, length);
    }

    @Override
    public void skip(long length) throws IOException {
        IOUtils.skipFully(stream, length);
        position += length;
    }

    @Override
    public MatInput readInflated(int length, int bufferSize) throws IOException {
        InputStream packed = BoundedInputStream.builder()
                .setInputStream(stream)
                .setMaxCount(length)
                .setPropagateClose(false)
                .setAfterRead(count -> position += Math.max(0, count))
                .get();
        return new MatInput(new InflaterInputStream(new BufferedInputStream(packed, INFLATE_BYTES))).order(order);
    }

    @Override
    public boolean isMutatedByChildren() {
        return true;
    }

    /** One more read takes a variable that was read to its end on to the checksum. */
    @Override
    public void close() throws IOException {
        try (stream) {
            stream.read();
        }
    }
}

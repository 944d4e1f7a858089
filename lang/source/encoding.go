package source

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"
)

// Encoding is the way a text is stored. Each is named by the byte order mark that the stored text starts with.
type Encoding string

// The encodings.
const (
	UTF8        Encoding = ""
	MarkedUTF8  Encoding = "\xef\xbb\xbf"
	UTF16Little Encoding = "\xff\xfe"
	UTF16Big    Encoding = "\xfe\xff"
)

// EncodingOf tells a file's encoding from its first bytes.
func EncodingOf(data []byte) Encoding {
	for _, e := range [...]Encoding{MarkedUTF8, UTF16Little, UTF16Big} {
		if bytes.HasPrefix(data, []byte(e)) {
			return e
		}
	}
	return UTF8
}

// DecodeError says why some bytes are not a text.
type DecodeError struct {
	Cause string
	// Offset is that of the first bad byte.
	Offset int
}

func (e *DecodeError) Error() string { return fmt.Sprintf("%s at byte %d", e.Cause, e.Offset) }

// Decode returns the text of a stored file, without its byte order mark. Its error is a *DecodeError.
// The text may share the bytes, which must not be changed afterwards.
func Decode(data []byte) (string, error) {
	e := EncodingOf(data)
	if order := e.byteOrder(); order != nil {
		return decodeUTF16(data, order)
	}
	if utf8.Valid(data) {
		return unsafe.String(unsafe.SliceData(data), len(data))[len(e):], nil
	}
	for offset := 0; ; {
		r, size := utf8.DecodeRune(data[offset:])
		if r == utf8.RuneError && size == 1 {
			line := bytes.Count(data[:offset], []byte("\n")) + 1
			return "", &DecodeError{fmt.Sprintf("invalid UTF-8 on line %d,", line), offset}
		}
		offset += size
	}
}

// Encode returns the bytes that store a text.
func (e Encoding) Encode(text string) []byte {
	data, order := []byte(e), e.byteOrder()
	if order == nil {
		return append(data, text...)
	}
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return data
}

type byteOrder interface {
	binary.ByteOrder
	binary.AppendByteOrder
}

func (e Encoding) byteOrder() byteOrder {
	switch e {
	case UTF16Little:
		return binary.LittleEndian
	case UTF16Big:
		return binary.BigEndian
	}
	return nil
}

func decodeUTF16(data []byte, order byteOrder) (string, error) {
	if len(data)%2 != 0 {
		return "", &DecodeError{"invalid UTF-16: half a character", len(data) - 1}
	}
	text := make([]byte, 0, len(data)/2)
	for offset := 2; offset < len(data); offset += 2 {
		r := rune(order.Uint16(data[offset:]))
		if utf16.IsSurrogate(r) {
			var low rune
			if offset+2 < len(data) {
				low = rune(order.Uint16(data[offset+2:]))
			}
			if r = utf16.DecodeRune(r, low); r == utf8.RuneError {
				return "", &DecodeError{"invalid UTF-16: an unpaired surrogate", offset}
			}
			offset += 2
		}
		text = utf8.AppendRune(text, r)
	}
	return string(text), nil
}

package journal

import (
	"encoding/binary"
	"hash/crc32"
)

// A record must stay readable for ever. Its numbers are little-endian.
//
//	checksum  4 bytes: the CRC-32C of all that follows
//	length    4 bytes: of the body
//	number    8 bytes
//	body
const headerBytes = 16

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func appendRecord(out []byte, number int64, body []byte) []byte {
	start := len(out)
	out = binary.LittleEndian.AppendUint32(append(out, 0, 0, 0, 0), uint32(len(body)))
	out = append(binary.LittleEndian.AppendUint64(out, uint64(number)), body...)
	binary.LittleEndian.PutUint32(out[start:], crc32.Checksum(out[start+4:], castagnoli))
	return out
}

// recordAt reports whether data starts with a whole record, numbered from least to most.
func recordAt(data []byte, least, most int64) (body []byte, found bool) {
	if len(data) < headerBytes {
		return nil, false
	}
	length, number := binary.LittleEndian.Uint32(data[4:]), int64(binary.LittleEndian.Uint64(data[8:]))
	if number < least || number > most || int64(length) > int64(len(data)-headerBytes) {
		return nil, false
	}
	record := data[:headerBytes+int(length)]
	return record[headerBytes:], crc32.Checksum(record[4:], castagnoli) == binary.LittleEndian.Uint32(record)
}

// couldBegin reports whether data could be that record written in part, over zeros.
func couldBegin(data []byte, number int64) bool {
	header := appendRecord(nil, number, nil)
	for i := 8; i < min(headerBytes, len(data)); i++ {
		if data[i] != 0 && data[i] != header[i] {
			return false
		}
	}
	return true
}

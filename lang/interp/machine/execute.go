package machine

import (
	"math"
	"math/bits"
	"unsafe"

	"tally/lang/interp/memory"
	"tally/lang/interp/shape"
)

const (
	stride = int(unsafe.Sizeof(Instruction{}))
	// shortCopy is the most bytes that are copied word by word.
	shortCopy = 128
)

// execute runs instructions until one needs more than its fast path, and leaves that one to Machine.step.
//
// It calls no function, which lets Go keep its variables in registers; that is why it is one long switch. It reads
// registers unchecked, since a call has made sure that the whole frame lies in the stack. It assumes a little-endian
// processor that allows unaligned access.
//
//nolint:gocyclo,gocognit,cyclop,funlen,maintidx,gosec // as explained above
func (m *Machine) execute() {
	in, fp, fuel := &m.code[m.pc-1], unsafe.Pointer(&m.Memory.Segments[0][m.frame]), m.fuel
	for {
		// Advancing here lets each case jump straight back. So a branch or a call goes to just before its target.
		switch in = in.next(); in.Op {
		case Nop:
		case Move:
			*at(fp, in.A) = in.x(fp)
		case MoveMany:
			if in.D > shortCopy {
				goto stop
			}
			copyWords(unsafe.Add(fp, in.A), unsafe.Add(fp, in.B), in.D)

		case Add:
			b := *at(fp, in.B)
			sum := b + in.x(fp)
			if sum < b || sum > in.mask() {
				goto stop
			}
			*at(fp, in.A) = sum
		case AddSigned:
			b, x := in.high(*at(fp, in.B)), in.high(in.x(fp))
			if (b^(b+x))&(x^(b+x)) < 0 {
				goto stop
			}
			*at(fp, in.A) = in.low(b + x)
		case Sub:
			b, x := *at(fp, in.B), in.x(fp)
			if b < x {
				goto stop
			}
			*at(fp, in.A) = b - x
		case SubSigned:
			b, x := in.high(*at(fp, in.B)), in.high(in.x(fp))
			if (b^x)&(b^(b-x)) < 0 {
				goto stop
			}
			*at(fp, in.A) = in.low(b - x)
		case Mul:
			over, product := bits.Mul64(*at(fp, in.B), in.x(fp))
			if over != 0 || product > in.mask() {
				goto stop
			}
			*at(fp, in.A) = product
		case MulSigned:
			b, x := in.high(*at(fp, in.B)), in.signed(in.x(fp))
			over, product := bits.Mul64(uint64(b), uint64(x))
			if int64(over)-b>>63&x-x>>63&b != int64(product)>>63 {
				goto stop
			}
			*at(fp, in.A) = in.low(int64(product))
		case Div:
			x := in.x(fp)
			if x == 0 {
				goto stop
			}
			*at(fp, in.A) = *at(fp, in.B) / x
		case DivSigned:
			x := in.signed(in.x(fp))
			if x == 0 || x == -1 {
				goto stop
			}
			*at(fp, in.A) = uint64(in.signed(*at(fp, in.B))/x) & in.mask()
		case Rem:
			x := in.x(fp)
			if x == 0 {
				goto stop
			}
			*at(fp, in.A) = *at(fp, in.B) % x
		case RemSigned:
			x := in.signed(in.x(fp))
			if x == 0 || x == -1 {
				goto stop
			}
			*at(fp, in.A) = uint64(in.signed(*at(fp, in.B))%x) & in.mask()
		case WrappingAdd:
			*at(fp, in.A) = (*at(fp, in.B) + in.x(fp)) & in.mask()
		case WrappingSub:
			*at(fp, in.A) = (*at(fp, in.B) - in.x(fp)) & in.mask()
		case WrappingMul:
			*at(fp, in.A) = *at(fp, in.B) * in.x(fp) & in.mask()
		case And:
			*at(fp, in.A) = *at(fp, in.B) & in.x(fp)
		case Or:
			*at(fp, in.A) = *at(fp, in.B) | in.x(fp)
		case Xor:
			*at(fp, in.A) = *at(fp, in.B) ^ in.x(fp)
		case Shl:
			x := in.x(fp)
			if x >= in.width() {
				goto stop
			}
			*at(fp, in.A) = *at(fp, in.B) << (x & 63) & in.mask()
		case Shr:
			x := in.x(fp)
			if x >= in.width() {
				goto stop
			}
			*at(fp, in.A) = *at(fp, in.B) >> (x & 63)
		case ShrSigned:
			x := in.x(fp)
			if x >= in.width() {
				goto stop
			}
			*at(fp, in.A) = in.low(in.high(*at(fp, in.B)) >> (x & 63))
		case RotateLeft:
			b, x, last := *at(fp, in.B), in.x(fp), in.width()-1
			*at(fp, in.A) = (b<<(x&last&63) | b>>(-x&last&63)) & in.mask()

		case FloatAdd:
			*at(fp, in.A) = in.round(in.float(*at(fp, in.B)) + in.float(in.x(fp)))
		case FloatSub:
			*at(fp, in.A) = in.round(in.float(*at(fp, in.B)) - in.float(in.x(fp)))
		case FloatMul:
			*at(fp, in.A) = in.round(in.float(*at(fp, in.B)) * in.float(in.x(fp)))
		case FloatDiv:
			*at(fp, in.A) = in.round(in.float(*at(fp, in.B)) / in.float(in.x(fp)))
		case FloatLess:
			*at(fp, in.A) = truth(in.float(*at(fp, in.B)) < in.float(in.x(fp)))
		case FloatAtMost:
			*at(fp, in.A) = truth(in.float(*at(fp, in.B)) <= in.float(in.x(fp)))
		case FloatEqual:
			*at(fp, in.A) = truth(in.float(*at(fp, in.B)) == in.float(in.x(fp)))
		case Sqrt:
			*at(fp, in.A) = in.round(math.Sqrt(in.float(*at(fp, in.B))))

		case WideAdd:
			b, c := wide(fp, in.B), wide(fp, in.C)
			lo, carry := bits.Add64(b[0], c[0], 0)
			hi, carry := bits.Add64(b[1], c[1], carry)
			if in.E != Wraps && (carry != 0 || in.Prim.IsSigned() && int64(b[1]|c[1]|hi) < 0) {
				goto stop
			}
			setWide(fp, in.A, lo, hi)
		case WideMul:
			b, c := wide(fp, in.B), wide(fp, in.C)
			hi, lo := bits.Mul64(b[0], c[0])
			if in.E != Wraps && (b[1]|c[1] != 0 || in.Prim.IsSigned() && int64(hi) < 0) {
				goto stop
			}
			setWide(fp, in.A, lo, hi+b[0]*c[1]+b[1]*c[0])
		case WideRem:
			b, c := wide(fp, in.B), wide(fp, in.C)
			if c[1] != 0 || c[0] <= b[1] || int64(b[1]) < 0 && in.Prim.IsSigned() {
				goto stop
			}
			_, remainder := bits.Div64(b[1], b[0], c[0])
			setWide(fp, in.A, remainder, 0)
		case WideShr:
			b, x := wide(fp, in.B), in.x(fp)
			if x >= 128 || int64(b[1]) < 0 && in.Prim.IsSigned() {
				goto stop
			}
			setWide(fp, in.A, b[0]>>x|b[1]<<(64-x)|b[1]>>(x-64), b[1]>>x)

		case Truncate:
			*at(fp, in.A) = uint64(in.signed(*at(fp, in.B))) & in.K
		case IntegerToFloat:
			// Within 53 bits an f64 is exact, so that an f32 is rounded only once.
			b := int64(*at(fp, in.B))
			if uint64(b>>52+int64(in.K)) > in.K {
				goto stop
			}
			*at(fp, in.A) = in.round(float64(b))

		case IfEqual:
			if *at(fp, in.B) == in.x(fp) {
				goto jump
			}
		case IfUnequal:
			if *at(fp, in.B) != in.x(fp) {
				goto jump
			}
		case IfLess:
			if *at(fp, in.B) < in.x(fp) {
				goto jump
			}
		case IfAtLeast:
			if *at(fp, in.B) >= in.x(fp) {
				goto jump
			}
		case IfGreater:
			if *at(fp, in.B) > in.x(fp) {
				goto jump
			}
		case IfAtMost:
			if *at(fp, in.B) <= in.x(fp) {
				goto jump
			}
		case IfLessSigned:
			if in.high(*at(fp, in.B)) < in.high(in.x(fp)) {
				goto jump
			}
		case IfAtLeastSigned:
			if in.high(*at(fp, in.B)) >= in.high(in.x(fp)) {
				goto jump
			}
		case IfGreaterSigned:
			if in.high(*at(fp, in.B)) > in.high(in.x(fp)) {
				goto jump
			}
		case IfAtMostSigned:
			if in.high(*at(fp, in.B)) <= in.high(in.x(fp)) {
				goto jump
			}
		case Jump:
			goto jump
		case AddThenIfLess:
			b := *at(fp, in.B)
			sum := b + in.x(fp)
			if sum < b || sum > in.mask() {
				goto stop
			}
			*at(fp, in.A) = sum
			if in = in.next(); sum < in.x(fp) {
				goto jump
			}
		case AddSignedThenIfLess:
			b, x := in.high(*at(fp, in.B)), in.high(in.x(fp))
			if (b^(b+x))&(x^(b+x)) < 0 {
				goto stop
			}
			*at(fp, in.A) = in.low(b + x)
			if in = in.next(); b+x < in.high(in.x(fp)) {
				goto jump
			}

		case Address:
			*at(fp, in.A) = m.addressOf(fp) + uint64(in.B)
		case Element, ElementThenLoad, ElementThenStore:
			index := *at(fp, in.C)
			if index >= *at(fp, in.D)+in.K {
				goto stop
			}
			*at(fp, in.A) = *at(fp, in.B) + index*uint64(in.E)
			switch in.Op {
			case ElementThenLoad:
				in = in.next()
				goto load
			case ElementThenStore:
				in = in.next()
				goto store
			}
		case FrameElement:
			index := *at(fp, in.C)
			if index >= in.K {
				goto stop
			}
			*at(fp, in.A) = m.addressOf(fp) + uint64(in.B) + index*uint64(in.E)
		case FrameElementThenLoad:
			index := *at(fp, in.C)
			if index >= in.K {
				goto stop
			}
			element := unsafe.Add(fp, uint64(in.B)+index*uint64(in.E))
			*at(fp, in.A) = m.addressOf(element)
			in = in.next()
			*at(fp, in.A) = in.load(unsafe.Add(element, in.K))
		case FrameElementThenStore:
			index := *at(fp, in.C)
			if index >= in.K {
				goto stop
			}
			element := unsafe.Add(fp, uint64(in.B)+index*uint64(in.E))
			*at(fp, in.A) = m.addressOf(element)
			in = in.next()
			in.store(unsafe.Add(element, in.K), *at(fp, in.C)+uint64(in.E))
		case Load:
			goto load
		case Store:
			goto store
		case LoadMany:
			p := m.locate(*at(fp, in.B)+in.K, uint64(in.D))
			if p == nil || !isShort(in.D) {
				goto stop
			}
			copyWords(unsafe.Add(fp, in.A), p, in.D)
		case StoreMany:
			p := m.locate(*at(fp, in.B)+in.K, uint64(in.D))
			if p == nil || !isShort(in.D) {
				goto stop
			}
			copyWords(p, unsafe.Add(fp, in.C), in.D)

		case Call:
			depth, room := m.depth, m.framesLeft-int(in.D)
			if uint(depth) >= uint(len(m.calls)) || room < 0 || fuel <= 0 || uintptr(fp)+uintptr(in.A+in.C) > m.stackEnd {
				goto stop
			}
			m.calls[depth], m.depth, m.framesLeft = m.offsetOf(in), depth+1, room
			fuel--
			fp = unsafe.Add(fp, in.A)
			*at(fp, Zero) = 0
			in = m.instructionAt(in.B)
		case MoveThenReturn:
			*at(fp, in.A) = in.x(fp)
			in = in.next()
			fallthrough
		case Return:
			depth := m.depth - 1
			if uint(depth) >= uint(len(m.calls)) {
				goto stop
			}
			in = m.instructionAt(m.calls[depth])
			m.depth, m.framesLeft = depth, m.framesLeft+int(in.D)
			fp = unsafe.Add(fp, -in.A)
		default:
			goto stop
		}
		continue

	jump:
		if fuel < int(in.D) {
			goto stop
		}
		fuel -= int(in.D)
		in = (*Instruction)(unsafe.Add(unsafe.Pointer(in), in.A))
		continue

	load:
		if p := m.locate(*at(fp, in.B)+in.K, in.width()/8); p != nil {
			*at(fp, in.A) = in.load(p)
			continue
		}
		goto stop

	store:
		if p := m.locate(*at(fp, in.B)+in.K, in.width()/8); p != nil {
			in.store(p, *at(fp, in.C)+uint64(in.E))
			continue
		}

	stop:
		m.pc, m.frame, m.fuel = int(m.offsetOf(in))/stride, int(m.addressOf(fp)-memory.Stack), fuel
		return
	}
}

func isShort(size int32) bool { return size <= shortCopy && size%shape.Word == 0 }

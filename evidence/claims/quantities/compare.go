package quantities

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// Relation is what a stated quantity means for a claimed one.
type Relation uint8

// The relations, from worst to best for the claim.
const (
	Unrelated Relation = iota // they measure different things
	Conflicts
	Open    // both could be true
	Roughly // the same but for rounding or a dropped bound
	Entails
)

// Compare says whether stated bears out claimed, if both are about the same thing.
func Compare(claimed, stated Quantity) Relation {
	if claimed.Role != Plain && stated.Role != Plain && claimed.Role != stated.Role {
		return Unrelated
	}
	relation := compareValues(claimed, stated)
	switch spelledAlike := claimed.digits == stated.digits && claimed.digits != ""; {
	case relation == Unrelated:
		return Unrelated
	case stated.Ambiguous && !spelledAlike, spelledAlike && claimed.written != stated.written && relation == Conflicts:
		return Open
	}
	if stated.Ranged && claimed.Role == Plain || stated.Role == From && claimed.Role == Plain && relation == Conflicts {
		if relation == Entails && (stated.Role == To && claimed.Bound == AtMost || stated.Year() || claimed.Bound == Above && stated.Role == From) {
			return Roughly
		}
		return Open
	}
	return relation
}

// SameNumber reports whether two quantities are written with one number, whatever stands round it. That is all
// that can be compared where a unit, a month or a scale is left out, or is in another language.
func SameNumber(claimed, stated Quantity) bool {
	switch {
	case stated.Ambiguous:
		return false
	case claimed.Kind == Date:
		return stated.Kind == Number && claimed.day.day != 0 && float64(claimed.day.day) == stated.Value || claimed.day.day == 0 && stated.day.month == 0 && claimed.day.year == stated.day.year
	case stated.Kind == Date:
		return claimed.Value == float64(stated.day.day)
	}
	return claimed.Kind != Version && stated.Kind != Version && (same(claimed.Value, stated.Value) || same(claimed.Value/claimed.scale, stated.Value/stated.scale) || claimed.written != 0 && claimed.written == stated.written) ||
		claimed.digits != "" && claimed.digits == stated.digits && claimed.written == stated.written
}

func compareValues(claimed, stated Quantity) Relation {
	switch {
	case claimed.Kind == Date || stated.Kind == Date:
		if !claimed.Year() || !stated.Year() {
			return Unrelated
		}
		return compareDates(claimed, stated)
	case claimed.Kind == Version || stated.Kind == Version:
		return compareVersions(claimed, stated)
	case claimed.Kind != stated.Kind:
		if claimed.Value == stated.Value && claimed.Unit == stated.Unit {
			return Roughly
		}
		return Unrelated
	}
	return compareAmounts(claimed, stated)
}

func compareAmounts(claimed, stated Quantity) Relation {
	written := same(claimed.Value/claimed.scale, stated.Value/stated.scale)
	otherRate := claimed.Per != stated.Per && claimed.Per != "" && stated.Per != ""
	switch {
	case claimed.Unit != stated.Unit && (claimed.Unit == "" || stated.Unit == ""):
		if written && claimed.Bound == stated.Bound && claimed.step <= 0 && stated.step <= 0 {
			return Open
		}
		return Unrelated
	case claimed.Unit != stated.Unit || otherRate:
		if written {
			return Conflicts // the right figure in the wrong unit
		}
		return Unrelated
	case claimed.Year() != stated.Year() && claimed.Bound == Exactly && (claimed.Value < 1000 || stated.Value < 1000):
		return Unrelated
	}
	relation := compareBounded(claimed.Bound, stated.Bound, order(claimed.Value, stated.Value))
	if relation == Conflicts && (claimed.Bound <= About || claimed.Bound == stated.Bound) {
		relation = closeness(claimed, stated)
	}
	if claimed.Per != "" && stated.Per == "" {
		return min(relation, Open)
	}
	return relation
}

// closeness forgives rounding.
func closeness(claimed, stated Quantity) Relation {
	apart, size := math.Abs(claimed.Value-stated.Value), math.Abs(stated.Value)
	converted := claimed.Unit != "" && !claimed.Money() && claimed.scale != stated.scale
	switch {
	case claimed.Year():
		return Conflicts
	case claimed.Bound == About && apart <= 0.05*size, apart <= claimed.step/2 && apart <= 0.05*size, converted && apart <= 0.025*size:
		return Roughly
	case claimed.Bound == About && apart <= 0.15*size, stated.Bound == About && apart <= 0.05*size, apart <= stated.step/2 && claimed.step < stated.step:
		return Open
	}
	return Conflicts
}

func same(a, b float64) bool { return math.Abs(a-b) <= 1e-12*math.Abs(b) }

// order is positive when the stated value is the greater.
func order(claimed, stated float64) int {
	switch {
	case same(claimed, stated):
		return 0
	case stated > claimed:
		return 1
	}
	return -1
}

func (b Bound) direction() int {
	switch b {
	case Above, AtLeast:
		return 1
	case Below, AtMost:
		return -1
	default:
		return 0
	}
}

func (b Bound) strict() bool { return b == Above || b == Below }

func compareBounded(claimed, stated Bound, order int) Relation {
	if order == 0 {
		return compareAtEqual(claimed, stated)
	}
	inside := order == claimed.direction()
	switch {
	case claimed.direction() == 0:
		if stated.strict() && order == -stated.direction() {
			return Open
		}
		return Conflicts
	case claimed == stated && !claimed.strict():
		return Conflicts // "up to 200" misreports a limit of "up to 100"
	case inside && stated.direction() == -claimed.direction(), !inside && stated.direction() == claimed.direction():
		return Open
	case !inside:
		return Conflicts
	case claimed == AtMost:
		return Open
	case claimed == AtLeast, claimed == stated:
		return Roughly
	}
	return Entails
}

func compareAtEqual(claimed, stated Bound) Relation {
	switch {
	case claimed == stated, stated == Exactly && !claimed.strict(), claimed.direction() == stated.direction() && stated.strict():
		return Entails
	case claimed.strict() && (stated == Exactly || stated.direction() == -claimed.direction()), stated.strict() && claimed.direction() == -stated.direction():
		return Conflicts
	case claimed.direction() == 0 && (!stated.strict() || stated == Above):
		return Roughly
	}
	return Open
}

func compareDates(claimed, stated Quantity) Relation {
	c, s := claimed.day, stated.day
	if c.ambiguous != s.ambiguous && c.year == s.year && (c.month == s.day && c.day == s.month || c.month == s.month && c.day == s.day) {
		return Roughly
	}
	best := Entails
	if c.year == 0 || s.year == 0 {
		if c.month == 0 || s.month == 0 {
			return Unrelated
		}
		if c.year != 0 {
			best = Open
		}
		c.year, s.year = 0, 0
	}
	cFirst, cLast := c.span()
	sFirst, sLast := s.span()
	switch {
	case sFirst > cLast:
		return min(best, compareBounded(claimed.Bound, stated.Bound, 1))
	case sLast < cFirst:
		return min(best, compareBounded(claimed.Bound, stated.Bound, -1))
	case sFirst >= cFirst && sLast <= cLast && (claimed.Bound == stated.Bound || !stated.Bound.strict()):
		return min(best, compareAtEqual(claimed.Bound, stated.Bound))
	}
	return Open
}

func compareVersions(claimed, stated Quantity) Relation {
	if claimed.digits == "" || stated.digits == "" || claimed.Unit != stated.Unit || claimed.Year() || stated.Year() {
		return Unrelated
	}
	c, s := versionParts(claimed.digits), versionParts(stated.digits)
	order := slices.Compare(s, c)
	switch {
	case order == 0 && prerelease(claimed.digits) != prerelease(stated.digits):
		return Open
	case claimed.Bound == Exactly && order != 0 && strings.HasPrefix(stated.digits, claimed.digits+"."):
		return Roughly
	case claimed.Bound == Exactly && stated.Bound.direction() == order && order != 0:
		return Open
	case order != 0 && strings.HasPrefix(claimed.digits, stated.digits+"."):
		return Open
	}
	return compareBounded(claimed.Bound, stated.Bound, order)
}

func prerelease(version string) string { return strings.TrimLeft(version, "0123456789.-") }

func versionParts(version string) []int {
	var parts []int
	for part := range strings.SplitSeq(strings.TrimSuffix(version, prerelease(version)), ".") {
		n, _ := strconv.Atoi(part[:digitRun(part)]) // too long a part sorts last
		parts = append(parts, n)
	}
	for len(parts) > 1 && parts[len(parts)-1] == 0 {
		parts = parts[:len(parts)-1]
	}
	return parts
}

// Equal reports whether two amounts are one, whatever their bounds and however they are written.
func Equal(a, b Quantity) bool {
	return a.Kind == Number && b.Kind == Number && !a.Ambiguous && !b.Ambiguous && same(a.Value, b.Value) && a.Unit == b.Unit && a.Per == b.Per
}

// Converted reports whether a stated amount is the claimed one in another unit or scale, as "60 seconds" is "one minute".
func Converted(claimed, stated Quantity) bool {
	return Equal(claimed, stated) && claimed.Bound == stated.Bound && claimed.scale != stated.scale
}

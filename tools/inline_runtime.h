/* Included before the C that mypyc generates. It changes no behaviour.
 *
 * mypyc's runtime indexes a list by a call into another file, which costs a tenth of our time. These do the usual case
 * in place, and leave the rest, errors included, to the runtime.
 */

#include "__native_spirula.h"
#include "__native_internal_spirula.h"

/* `setup.py` puts this before the functions that aren't worth the compiler's time. */
#if defined(__GNUC__) && !defined(__clang__)
#define UNOPTIMIZED __attribute__((optimize("O0", "fp-contract=off")))
#else
#define UNOPTIMIZED
#endif

#if defined(__GNUC__) && !defined(Py_GIL_DISABLED)

#define INLINE static inline __attribute__((always_inline))

/* Where a tagged index points, or a number that no list is long enough for. */
INLINE size_t list_place(PyObject *list, CPyTagged index) {
    Py_ssize_t place = CPyTagged_ShortAsSsize_t(index);
    if (unlikely(CPyTagged_CheckLong(index))) return SIZE_MAX;
    return __builtin_constant_p(place) && place < 0 ? place + Py_SIZE(list) : place;
}

INLINE PyObject *list_borrow(PyObject *list, CPyTagged index) {
    size_t place = list_place(list, index);
    if (unlikely(place >= (size_t)Py_SIZE(list))) return CPyList_GetItemBorrow(list, index);
    PyObject *item = PyList_GET_ITEM(list, place);
    if (item == NULL) __builtin_unreachable();
    return item;
}

INLINE PyObject *list_get(PyObject *list, CPyTagged index) {
    return Py_XNewRef(list_borrow(list, index));
}

INLINE bool list_set(PyObject *list, CPyTagged index, PyObject *stolen) {
    size_t place = list_place(list, index);
    if (unlikely(place >= (size_t)Py_SIZE(list))) return CPyList_SetItem(list, index, stolen);
    PyObject *old = PyList_GET_ITEM(list, place);
    PyList_SET_ITEM(list, place, stolen);
    Py_DECREF(old);
    return true;
}

INLINE PyObject *list_borrow_native(PyObject *list, int64_t index) {
    if (unlikely((size_t)index >= (size_t)Py_SIZE(list))) return CPyList_GetItemInt64Borrow(list, index);
    PyObject *item = PyList_GET_ITEM(list, index);
    if (item == NULL) __builtin_unreachable();
    return item;
}

INLINE bool list_set_native(PyObject *list, int64_t index, PyObject *stolen) {
    if (unlikely((size_t)index >= (size_t)Py_SIZE(list))) return CPyList_SetItemInt64(list, index, stolen);
    PyObject *old = PyList_GET_ITEM(list, index);
    PyList_SET_ITEM(list, index, stolen);
    Py_DECREF(old);
    return true;
}

INLINE int list_append(PyObject *list, PyObject *item) {
    Py_ssize_t size = Py_SIZE(list);
    if (unlikely(size >= ((PyListObject *)list)->allocated)) return PyList_Append(list, item);
    Py_SET_SIZE(list, size + 1);
    PyList_SET_ITEM(list, size, Py_NewRef(item));
    return 0;
}

/* This one keeps the list's storage, since a worklist is about to need it again. */
INLINE PyObject *list_pop(PyObject *list) {
    Py_ssize_t size = Py_SIZE(list);
    if (unlikely(size == 0)) return CPyList_PopLast(list);
    Py_SET_SIZE(list, size - 1);
    return ((PyListObject *)list)->ob_item[size - 1];
}

INLINE CPyTagged bytearray_get(PyObject *array, CPyTagged index) {
    size_t place = list_place(array, index);
    if (unlikely(!PyByteArray_CheckExact(array) || place >= (size_t)Py_SIZE(array)))
        return CPyByteArray_GetItem(array, index);
    return (CPyTagged)(unsigned char)((PyByteArrayObject *)array)->ob_start[place] << 1;
}

INLINE bool bytearray_set(PyObject *array, CPyTagged index, CPyTagged value) {
    size_t place = list_place(array, index);
    if (unlikely(!PyByteArray_CheckExact(array) || place >= (size_t)Py_SIZE(array) || value & ~(CPyTagged)0x1FE))
        return CPyByteArray_SetItem(array, index, value);
    ((PyByteArrayObject *)array)->ob_start[place] = (char)(value >> 1);
    return true;
}

/* Python shares the integers up to 256. Opcodes and the numbers of blocks go higher, and fill lists and tables. */
#define SHARED_INTEGERS 16384
__attribute__((common)) PyObject *spirula_shared_integers[SHARED_INTEGERS];

static __attribute__((noinline, unused)) PyObject *box_integer(CPyTagged stolen) {
    if (unlikely(CPyTagged_CheckLong(stolen) || stolen >= 2 * SHARED_INTEGERS)) return CPyTagged_StealAsObject(stolen);
    PyObject **shared = &spirula_shared_integers[stolen >> 1];
    if (unlikely(*shared == NULL)) *shared = CPyTagged_StealAsObject(stolen);
    return Py_NewRef(*shared);
}

/* `number in numbers`, without a rich comparison for each. */
static __attribute__((noinline, unused)) int sequence_contains(PyObject *sequence, PyObject *item) {
    if (!PyList_CheckExact(sequence) || !PyLong_CheckExact(item)) return PySequence_Contains(sequence, item);
    CPyTagged wanted = CPyTagged_BorrowFromObject(item);
    for (Py_ssize_t place = 0; place < Py_SIZE(sequence); place++) {
        PyObject *other = PyList_GET_ITEM(sequence, place);
        if (!PyLong_CheckExact(other) || CPyTagged_CheckLong(wanted)) return PySequence_Contains(sequence, item);
        if (CPyTagged_BorrowFromObject(other) == wanted) return 1;
    }
    return 0;
}

/* Checks and passes are called from tables. Python's protocol would parse their arguments, and count the call's depth. */
static __attribute__((noinline, unused)) PyObject *call(PyObject *callee, PyObject *const *args, size_t count, PyObject *names) {
    if (!PyCFunction_CheckExact(callee) || PyCFunction_GET_FLAGS(callee) != (METH_FASTCALL | METH_KEYWORDS))
        return PyObject_Vectorcall(callee, args, count, names);
    PyObject *(*function)(PyObject *, PyObject *const *, Py_ssize_t, PyObject *) = (void *)PyCFunction_GET_FUNCTION(callee);
    return function(PyCFunction_GET_SELF(callee), args, PyVectorcall_NARGS(count), names);
}

#define TAKE_ARGUMENTS(parse, args, count, names, parser, ...) ({                                   \
    PyObject **places[] = {__VA_ARGS__};                                                            \
    const size_t expected = sizeof(places) / sizeof(*places);                                       \
    bool is_plain = expected <= 2 && names == NULL && count == expected;                            \
    if (is_plain) *places[0] = args[0], *places[expected - 1] = args[expected - 1];                 \
    is_plain || (parse)(args, count, names, parser, __VA_ARGS__);                                   \
})
#define CPyArg_ParseStackAndKeywordsSimple(...) TAKE_ARGUMENTS(CPyArg_ParseStackAndKeywordsSimple, __VA_ARGS__)
#define CPyArg_ParseStackAndKeywordsOneArg(...) TAKE_ARGUMENTS(CPyArg_ParseStackAndKeywordsOneArg, __VA_ARGS__)

/* Freeing one thing frees others. Python keeps that off the stack, but we need to ask it only from this depth on. */
#if PY_VERSION_HEX < 0x030C0000
#define DEEP 24
__attribute__((common)) int spirula_depth;
#undef CPy_TRASHCAN_BEGIN
#undef CPy_TRASHCAN_END
#define CPy_TRASHCAN_BEGIN(object, dealloc) \
    Py_TRASHCAN_BEGIN_CONDITION(object, unlikely(spirula_depth >= DEEP) && Py_TYPE(object)->tp_dealloc == (destructor)dealloc) \
    spirula_depth++;
#define CPy_TRASHCAN_END(object) spirula_depth--; Py_TRASHCAN_END
#endif

#define PyObject_Vectorcall call
#define CPyStr_Size_size_t(text) (likely(PyUnicode_IS_COMPACT(text)) ? PyUnicode_GET_LENGTH(text) : CPyStr_Size_size_t(text))
#define CPyList_GetItemInt64(list, index) Py_XNewRef(list_borrow_native(list, index))
#define CPyList_GetItemInt64Borrow list_borrow_native
#define CPyList_SetItemInt64 list_set_native
#define PySequence_Contains sequence_contains
#define CPyByteArray_GetItem bytearray_get
#define CPyByteArray_SetItem bytearray_set
#define CPyTagged_StealAsObject box_integer
#define PyLong_FromLongLong(number) ((uint64_t)(number) < SHARED_INTEGERS ? box_integer((number) << 1) : PyLong_FromLongLong(number))
#define CPyList_GetItem list_get
#define CPyList_GetItemShort list_get
#define CPyList_GetItemBorrow list_borrow
#define CPyList_GetItemShortBorrow list_borrow
#define CPyList_SetItem list_set
#define CPyList_SetItemUnsafe PyList_SET_ITEM
#define CPyList_PopLast list_pop
#define PyList_Append list_append

/* Half of the generated code handles errors and big integers. Marked cold, it is moved out of the hot code's way. */
#define COLD(name) __typeof__(name) name __attribute__((cold))
COLD(CPy_AddTraceback);
COLD(CPy_TypeError);
COLD(CPy_TypeErrorTraceback);
COLD(CPy_AttributeError);
COLD(CPyError_OutOfMemory);
COLD(CPyTagged_IncRef);
COLD(CPyTagged_DecRef);
COLD(CPyTagged_IsLt_);
COLD(CPyTagged_IsEq_);
COLD(PyErr_SetString);
COLD(CPy_DecRef);

#endif

/* Keeps a few freed objects and short lists for the next that are asked for. It changes no behaviour.
 *
 * An instruction is an object and a list, and making and freeing those through Python's allocator took a fifth of our
 * time. `inline_runtime.h` sends the generated code here. The pools are bounded, the GIL guards them, and the
 * collector doesn't see what is in them.
 */

#include "inline_runtime.h"

#ifdef SPIRULA_RUNTIME
#undef CPyType_FromTemplate
#undef PyList_Append
#undef PyList_New
#undef _Py_Dealloc
PyAPI_FUNC(void) _Py_Dealloc(PyObject *);

#define POOL_SIZE 2048
#define SHORT_LIST 4     /* items */
#define SMALL_OBJECT 256 /* bytes */

typedef struct {
    Py_ssize_t count;
    PyObject *items[POOL_SIZE];
} Pool;

static Pool lists[SHORT_LIST + 1];                      /* by capacity: empty lists, each with one reference */
static Pool objects[SMALL_OBJECT / sizeof(void *) + 1]; /* by size */
int spirula_depth;

PyObject *spirula_new_list(Py_ssize_t size) {
    if ((size_t)size > SHORT_LIST || lists[size].count == 0) return PyList_New(size);
    PyObject *list = lists[size].items[--lists[size].count];
    Py_SET_SIZE(list, size);
    PyObject_GC_Track(list);
    return list;
}

/* Python gives an empty list room for four, too. */
int spirula_grow_list(PyObject *list, PyObject *item) {
    PyListObject *empty = (PyListObject *)list;
    if (empty->allocated != 0 || lists[SHORT_LIST].count == 0 || lists[0].count == POOL_SIZE)
        return PyList_Append(list, item);
    PyListObject *donor = (PyListObject *)lists[SHORT_LIST].items[--lists[SHORT_LIST].count];
    PyObject **none = empty->ob_item;
    empty->ob_item = donor->ob_item, empty->allocated = SHORT_LIST;
    donor->ob_item = none, donor->allocated = 0;
    lists[0].items[lists[0].count++] = (PyObject *)donor;
    Py_SET_SIZE(list, 1);
    PyList_SET_ITEM(list, 0, Py_NewRef(item));
    return 0;
}

static void recycle_list(PyListObject *list) {
    Py_ssize_t size = Py_SIZE(list);
    PyObject_GC_UnTrack(list);
    Py_SET_REFCNT(list, 1);
    Py_SET_SIZE(list, 0);
    spirula_depth++;
    for (Py_ssize_t place = list->allocated - 1; place >= 0; place--) {
        PyObject *item = place < size ? list->ob_item[place] : NULL;
        list->ob_item[place] = NULL;
        Py_XDECREF(item);
    }
    spirula_depth--;
    Pool *pool = &lists[list->allocated];
    if (likely(pool->count < POOL_SIZE))
        pool->items[pool->count++] = (PyObject *)list;
    else
        Py_DECREF(list);
}

/* In place of `_Py_Dealloc`. */
void spirula_dealloc(PyObject *object) {
    PyListObject *list = (PyListObject *)object;
    if (PyList_CheckExact(object) && (size_t)list->allocated <= SHORT_LIST && spirula_depth < DEEP &&
        lists[list->allocated].count < POOL_SIZE)
        recycle_list(list);
    else
        _Py_Dealloc(object);
}

static PyObject *new_object(PyTypeObject *type, Py_ssize_t items) {
    Pool *pool = &objects[type->tp_basicsize / sizeof(void *)];
    if (pool->count == 0) return PyType_GenericAlloc(type, items);
    PyObject *object = pool->items[--pool->count];
    memset(object, 0, type->tp_basicsize);
    PyObject_GC_Track(PyObject_Init(object, type));
    return object;
}

static void free_object(void *object) {
    Pool *pool = &objects[Py_TYPE((PyObject *)object)->tp_basicsize / sizeof(void *)];
    if (pool->count < POOL_SIZE)
        pool->items[pool->count++] = object;
    else
        PyObject_GC_Del(object);
}

/* In place of `CPyType_FromTemplate`. Only a class with nothing but its fields is pooled, and no subclass of one. */
PyObject *spirula_new_class(PyObject *template, PyObject *bases, PyObject *module) {
    PyTypeObject *type = (PyTypeObject *)CPyType_FromTemplate(template, bases, module);
    if (type == NULL || !PyType_IS_GC(type)) return (PyObject *)type;
    bool has_extras = type->tp_dictoffset || type->tp_weaklistoffset || type->tp_finalize || type->tp_itemsize;
    if (type->tp_base == &PyBaseObject_Type && !has_extras && type->tp_basicsize <= SMALL_OBJECT)
        type->tp_alloc = new_object, type->tp_free = free_object;
    else if (type->tp_alloc == new_object)
        type->tp_alloc = PyType_GenericAlloc, type->tp_free = PyObject_GC_Del;
    return (PyObject *)type;
}

#endif

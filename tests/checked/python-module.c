/* A module whose unset locals the interpreter fills in, and one true bug. */
#include <Python.h>
#include <unistd.h>

static PyObject *choose(PyObject *self, PyObject *arguments)
{
    unsigned char byte;
    short half;
    double real;
    if (!PyArg_ParseTuple(arguments, "bhd", &byte, &half, &real))
        return NULL;
    return PyLong_FromLong(byte > 7 && real > 1 && half > 3 ? half : 0);
}

static PyObject *leak(PyObject *self, PyObject *arguments)
{
    char partly_set[8];
    partly_set[0] = 1;
    return PyLong_FromLong(write(1, partly_set, sizeof partly_set));
}

PyMODINIT_FUNC PyInit_checked(void)
{
    static PyMethodDef methods[] = {
        {"choose", choose, METH_VARARGS}, {"leak", leak, METH_NOARGS}, {0}};
    static PyModuleDef module = {PyModuleDef_HEAD_INIT, "checked", NULL, -1, methods};
    return PyModule_Create(&module);
}

// Declares pointers to arrays, arrays of pointers, typedefs of both, and specifiers in unusual orders.
#include <stdio.h>

typedef int Row[3], *Cursor, Table[2][3];
typedef struct node Node, *Link;
struct node { Link next; unsigned long int long value; };
using Getter = Row *(*)(Table, int);
int const static typedef_free = 4;
extern int later[];

__host__ __device__ int (*rowOf(int table[][3], int r))[3] { return table + r; }
__host__ __device__ int trace(const Row *rows, int n) { return n ? rows[n - 1][n - 1] + trace(rows, n - 1) : 0; }
__host__ __device__ int decayed(int v[100]) { return sizeof(&v[0]); }

__host__ __device__ void show(int t) {
    Table table = {{1, 2, 3}, {4, 5, 6}};
    int *columns[3] = {*table, *table + 1, &table[0][2]}, **walk = columns, (plain) = t;
    int *const fixed = &plain;
    const int *volatile moving = fixed;
    Getter get = rowOf;
    Cursor end = *(&table[0] + 1);
    (*get(table, t & 1))[2] += 10 * ++*fixed;
    long unsigned total = 0;
    for (int (*row)[3] = table; row != table + 2; ++row) total += (*row)[2];
    signed Row_ = **++walk;
    Node second = {0, 2}, head = {&second, 1};
    {
        typedef char Row;  // hides the outer typedef
        Row node = 'x';
        struct node *p = &head;
        total += sizeof(Row) + node + p->next->value;
    }
    printf("%lu %d %d %d %d | %d %d %d %d %d %d\n", total, Row_, *end, *moving, trace(table, 2), (int)sizeof table, (int)sizeof *table,
           (int)sizeof(int (*)[7]), (int)sizeof(int *[7]), (int)sizeof(short[2][typedef_free]), decayed(*table));
}

__global__ void onDevice() { show(threadIdx.x); }

int main(int, char *[]) {
    void show(int);
    show(0), show(1);
    onDevice<<<1, 2>>>();
    cudaDeviceSynchronize();
    return later[1] - 9;
}

int later[] = {8, 9};

// Gives enumerations their underlying types, promotions and scopes.
#include <stdio.h>

enum { TILE = 4, AREA = TILE * TILE, NEXT };
enum Signed { LOW = -2, MID, HIGH = MID + 10 };
enum Big { SMALL = 1, TOP = 0x80000000 };
enum Huge { FAR = 1LL << 40 };
enum Byte : signed char { LEAST = -128, LETTER = 'q' };
typedef enum { READ = 1 << 0, WRITE = 1 << 1, RUN = 1 << 2, ALL = READ | WRITE | RUN } Access;
struct Cell { enum State { DEAD, ALIVE } state; Byte mark; };

__host__ __device__ const char *kind(int) { return "int"; }
__host__ __device__ const char *kind(unsigned) { return "unsigned"; }
__host__ __device__ const char *kind(long) { return "long"; }
__host__ __device__ const char *kind(unsigned long) { return "unsigned long"; }
__host__ __device__ const char *kind(Access) { return "Access"; }

__host__ __device__ void show(enum Signed s, Access access) {
    int table[NEXT] = {};
    Cell cell = {Cell::ALIVE, LEAST};
    table[AREA] = s * 2 + cell.state;
    enum { TILE = TILE + 1 };
    access = (Access)(access & ~WRITE);
    printf("%d %d %d %d %d %.1f %s\n", table[AREA], TILE, access, cell.mark, s < READ - 1, HIGH / 2.0, access ? kind(access) : kind(access | RUN));
    printf("%d %d %d %d %s %s %s\n", (int)sizeof(Signed), (int)sizeof(Huge), (int)sizeof(Byte), (int)sizeof cell, kind(+LOW), kind(+SMALL), kind(+FAR));
}

__global__ void onDevice(Signed s) { show(s, Access(threadIdx.x + 2)); }

int main(void) {
    for (Signed s = LOW; s <= 0; s = Signed(s + 2)) show(s, ALL);
    onDevice<<<1, 2>>>(MID);
    cudaDeviceSynchronize();
}
